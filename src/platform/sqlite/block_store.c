// The blocks have a file of their own, so that a long import never holds up a save on the page.
#include "base/block_store.h"

#include "base/array.h"
#include "base/files.h"
#include "platform/sqlite/database.h"

#include <stdlib.h>

// The id that the page gives its first profile: see web/src/backend/store.ts.
#define FIRST_PROFILE "first"

enum { WAIT_MILLISECONDS = 10, QUIET_WAITS = 100 };

static const char *const migrations[] = {
    "CREATE TABLE blocks (profile TEXT NOT NULL, name TEXT NOT NULL, bytes BLOB NOT NULL,"
    " PRIMARY KEY (profile, name))"};

static const Schema blocks_schema = {BLOCK_STORE_FILE, migrations, COUNT_OF(migrations)};

struct BlockStore {
    Database blocks;
    Database records; // not open if there are none
    const Progress *progress;
    Text profile;
    Text profile_name;
    Error unwritable; // why there is no file, in which case `blocks` is an empty one in memory
    bool detached;    // changes go to the table `changes`, which is in memory
    bool cancelled;
};

static int wait_for_writer(void *context, int waits) {
    BlockStore *store = context;
    const char *task = waits < QUIET_WAITS ? NULL : "Waiting for another change to the collection";
    store->cancelled = !progress_report(store->progress, task, 0, 0);
    sqlite3_sleep(WAIT_MILLISECONDS);
    return !store->cancelled;
}

static bool unless_cancelled(const BlockStore *store, bool done, Error *error) {
    return done || (store->cancelled && error_interrupted(error));
}

static bool open_records(BlockStore *store, const char *home, Error *error) {
    Text path = {0};
    text_format(&path, "%s/%s", home ? home : "", records_schema.file);
    bool done = text_check(&path, error) &&
                (!home || !file_exists(path.data) ||
                 (database_open(&store->records, home, &records_schema, error) &&
                  database_migrate(&store->records, &records_schema, error)));
    text_free(&path);
    return done;
}

// The one that is meant comes first.
#define SELECT_PROFILES                                                                            \
    "SELECT id, text, id = ?1 OR text = ?1 COLLATE NOCASE AS meant FROM records"                   \
    " WHERE profile = '' AND kind = 'profile' ORDER BY meant DESC, id = ?1 DESC, text"

static bool choose_profile(BlockStore *store, const char *wanted, Error *error) {
    Database *records = &store->records;
    sqlite3_stmt *rows = records->connection ? database_prepare(records, SELECT_PROFILES) : NULL;
    if (rows)
        sqlite3_bind_text(rows, 1, wanted ? wanted : FIRST_PROFILE, -1, SQLITE_STATIC);
    Text names = {0};
    bool found = !wanted;
    int count = 0, step = records->connection ? SQLITE_ERROR : SQLITE_DONE;
    for (; rows && (step = sqlite3_step(rows)) == SQLITE_ROW; count++) {
        text_format(&names, "%s'%s'", count ? ", " : "", column_text(rows, 1));
        if (count)
            continue;
        text_add(&store->profile, column_text(rows, 0));
        text_add(&store->profile_name, column_text(rows, 1));
        found |= sqlite3_column_int(rows, 2) != 0;
    }
    if (!count)
        text_add(&store->profile, FIRST_PROFILE);
    if (count < 2)
        text_truncate(&store->profile_name, 0);
    bool done = (step == SQLITE_DONE || database_fail(records, error)) &&
                (found || error_set(error, ERROR_INPUT, "there is no profile '%.100s'; %s%s",
                                    wanted, count ? "there is " : "the study page makes them",
                                    text_string(&names))) &&
                text_check(&store->profile, error);
    sqlite3_reset(rows);
    text_free(&names);
    return done;
}

// Where no file has been made and none can be, the collection is empty.
static bool open_blocks(BlockStore *store, const char *home, Error *error) {
    Database *blocks = &store->blocks;
    Error failure;
    if (database_open(blocks, home, &blocks_schema, &failure)) {
        sqlite3_busy_handler(blocks->connection, wait_for_writer, store);
        if (database_migrate(blocks, &blocks_schema, &failure))
            return true;
    }
    File *file = blocks->path.length ? file_open(blocks->path.data, NULL) : NULL;
    bool has_content = file ? file_size(file) > 0 : file_exists(text_string(&blocks->path));
    database_close(blocks);
    file_close(file);
    if (has_content || store->cancelled)
        return unless_cancelled(store, error_set(error, failure.kind, "%s", failure.message),
                                error);
    store->unwritable = failure;
    return (sqlite3_open(":memory:", &blocks->connection) == SQLITE_OK ||
            database_fail(blocks, error)) &&
           database_migrate(blocks, &blocks_schema, error);
}

BlockStore *block_store_open(const char *home, const char *profile, const Progress *progress,
                             Error *error) {
    BlockStore *store = calloc(1, sizeof *store);
    if (store)
        store->progress = progress;
    if (store ? open_records(store, home, error) && choose_profile(store, profile, error) &&
                    open_blocks(store, home, error)
              : error_out_of_memory(error))
        return store;
    block_store_close(store);
    return NULL;
}

void block_store_close(BlockStore *store) {
    if (!store)
        return;
    database_close(&store->blocks);
    database_close(&store->records);
    text_free(&store->profile);
    text_free(&store->profile_name);
    free(store);
}

const char *block_store_profile_name(const BlockStore *store) {
    return store->profile_name.length ? store->profile_name.data : NULL;
}

bool block_store_begin(BlockStore *store, bool writing, Error *error) {
    writing &= !store->detached;
    if (writing && store->unwritable.kind)
        return error_set(error, store->unwritable.kind, "%s", store->unwritable.message);
    // Others can go on reading until the changes outgrow the cache. A search reads each page once,
    // and is quicker for reusing a little memory.
    const char *sql =
        writing ? "PRAGMA cache_size = -48000; BEGIN IMMEDIATE" : "PRAGMA cache_size = 32; BEGIN";
    return unless_cancelled(store, database_execute(&store->blocks, sql, error), error);
}

bool block_store_end(BlockStore *store, bool keep, Error *error) {
    return unless_cancelled(store, database_finish(&store->blocks, keep, error), error);
}

bool block_store_detach(BlockStore *store, Error *error) {
    store->detached = true;
    return database_execute(&store->blocks,
                            "PRAGMA temp_store = MEMORY; CREATE TEMP TABLE changes"
                            " (profile, name, bytes, PRIMARY KEY (profile, name))",
                            error);
}

// The statement's first parameter is the profile, and any second is `name`.
static sqlite3_stmt *prepare(BlockStore *store, Database *database, const char *sql,
                             const char *name) {
    sqlite3_stmt *statement = database_prepare(database, sql);
    if (statement)
        sqlite3_bind_text(statement, 1, store->profile.data, -1, SQLITE_STATIC);
    if (statement && name)
        sqlite3_bind_text(statement, 2, name, -1, SQLITE_STATIC);
    return statement;
}

// Replaces `out` with the first column of the first row, if there is one.
static bool fetch(Database *database, sqlite3_stmt *statement, Text *out, Error *error) {
    text_truncate(out, 0);
    int step = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    const void *bytes = step == SQLITE_ROW ? sqlite3_column_blob(statement, 0) : NULL;
    if (bytes)
        text_add_bytes(out, bytes, (size_t)sqlite3_column_bytes(statement, 0));
    else if (step == SQLITE_ROW && sqlite3_errcode(database->connection) == SQLITE_NOMEM)
        step = SQLITE_NOMEM;
    bool done = step == SQLITE_ROW || step == SQLITE_DONE || database_fail(database, error);
    sqlite3_reset(statement);
    return done && text_check(out, error);
}

#define WHERE_NAME " WHERE profile = ?1 AND name = ?2"

bool block_store_read(BlockStore *store, const char *name, Text *out, Error *error) {
    const char *sql = store->detached ? "SELECT bytes FROM changes" WHERE_NAME
                                        " UNION ALL SELECT bytes FROM blocks" WHERE_NAME
                                      : "SELECT bytes FROM blocks" WHERE_NAME;
    return unless_cancelled(
        store, fetch(&store->blocks, prepare(store, &store->blocks, sql, name), out, error), error);
}

static bool change(BlockStore *store, sqlite3_stmt *statement, Error *error) {
    int64_t unused;
    return unless_cancelled(store, database_query(&store->blocks, statement, &unused, error),
                            error);
}

bool block_store_write(BlockStore *store, const char *name, const Text *bytes, Error *error) {
    bool removes = !bytes->length && !store->detached;
    const char *sql = removes           ? "DELETE FROM blocks" WHERE_NAME
                      : store->detached ? "REPLACE INTO changes VALUES (?, ?, ?)"
                                        : "REPLACE INTO blocks VALUES (?, ?, ?)";
    sqlite3_stmt *statement = prepare(store, &store->blocks, sql, name);
    if (statement && !removes &&
        sqlite3_bind_blob64(statement, 3, text_string(bytes), bytes->length, SQLITE_STATIC))
        return database_fail(&store->blocks, error);
    return change(store, statement, error);
}

bool block_store_erase(BlockStore *store, Error *error) {
    return change(
        store, prepare(store, &store->blocks, "DELETE FROM blocks WHERE profile = ?", NULL), error);
}

#define FROM_SAVED_GAMES " FROM records WHERE profile = ?1 AND kind = 'game'"
// Most records need not be parsed to be sure of this.
#define IS_NO_DRAFT                                                                                \
    "CASE WHEN instr(text, '\"draft\"') AND json_valid(text)"                                      \
    " THEN json_type(text, '$.draft') IS NOT 'true' ELSE 1 END"

bool block_store_list_saved(BlockStore *store, SavedGameVisitor *visit, void *context,
                            Error *error) {
    if (!store->records.connection)
        return true;
    sqlite3_stmt *rows = prepare(store, &store->records,
                                 "SELECT id, saved" FROM_SAVED_GAMES " AND " IS_NO_DRAFT, NULL);
    int step = SQLITE_ERROR;
    while (rows && (step = sqlite3_step(rows)) == SQLITE_ROW)
        visit(context, column_text(rows, 0), sqlite3_column_int64(rows, 1));
    bool done = step == SQLITE_DONE || database_fail(&store->records, error);
    sqlite3_reset(rows);
    return done;
}

bool block_store_read_saved(BlockStore *store, const char *record, const char *field, Text *out,
                            Error *error) {
    sqlite3_stmt *row = prepare(store, &store->records,
                                "SELECT json_extract(text, '$.' || ?3)" FROM_SAVED_GAMES
                                " AND id = ?2 AND json_valid(text)",
                                record);
    if (row)
        sqlite3_bind_text(row, 3, field, -1, SQLITE_STATIC);
    return fetch(&store->records, row, out, error);
}
