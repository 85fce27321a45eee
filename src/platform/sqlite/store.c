#include "base/store.h"

#include "base/array.h"
#include "base/block_store.h"
#include "base/files.h"
#include "platform/sqlite/database.h"

#include <stdlib.h>

static const char *const migrations[] = {
    "CREATE TABLE records (profile TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,"
    " saved INTEGER NOT NULL, earlier TEXT NOT NULL, text TEXT NOT NULL,"
    " PRIMARY KEY (profile, kind, id))"};

const Schema records_schema = {STORE_FILE, migrations, COUNT_OF(migrations)};

struct Store {
    Database database;
};

// Binds as many fields of the record, in order, as the statement has parameters.
static void bind_record(sqlite3_stmt *statement, const StoredRecord *record) {
    const char *texts[] = {record->profile, record->kind, record->id, record->earlier,
                           record->text};
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) {
        if (i < (int)COUNT_OF(texts))
            sqlite3_bind_text(statement, i + 1, texts[i], -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, i + 1, record->saved);
    }
}

static sqlite3_stmt *prepare(Store *store, const char *sql, const StoredRecord *record) {
    sqlite3_stmt *statement = database_prepare(&store->database, sql);
    if (statement)
        bind_record(statement, record);
    return statement;
}

static bool query(Store *store, const char *sql, const StoredRecord *record, int64_t *number,
                  Error *error) {
    return database_query(&store->database, prepare(store, sql, record), number, error);
}

bool store_make_private(const char *home, Error *error) {
    static const char *const endings[] = {"", "-journal", "-wal", "-shm"};
    static const char *const files[] = {STORE_FILE, BLOCK_STORE_FILE};
    Text path = {0};
    bool done = true;
    for (size_t i = 0; home && done && i < COUNT_OF(endings) * COUNT_OF(files); i++) {
        text_truncate(&path, 0);
        text_format(&path, "%s/%s%s", home, files[i / COUNT_OF(endings)],
                    endings[i % COUNT_OF(endings)]);
        done = text_check(&path, error) && file_make_private(path.data, error);
    }
    text_free(&path);
    return done;
}

Store *store_open(const char *home, Error *error) {
    Store *store = calloc(1, sizeof *store);
    if (store ? database_open(&store->database, home, &records_schema, error) &&
                    database_migrate(&store->database, &records_schema, error)
              : error_out_of_memory(error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (store)
        database_close(&store->database);
    free(store);
}

#define SELECT "SELECT profile, kind, id, saved, earlier, text FROM records"
#define WHERE_KEY " WHERE profile = ? AND kind = ? AND id = ?"

bool store_read(Store *store, const StoredRecord *key, StoreVisitor *visit, void *context,
                Error *error) {
    const char *sql = !key->profile ? SELECT
                      : !key->kind  ? SELECT " WHERE profile = ?"
                      : !key->id    ? SELECT " WHERE profile = ? AND kind = ?"
                                    : SELECT WHERE_KEY;
    sqlite3_stmt *rows = prepare(store, sql, key);
    int step = rows ? sqlite3_step(rows) : SQLITE_ERROR;
    for (; step == SQLITE_ROW; step = sqlite3_step(rows)) {
        StoredRecord record = {column_text(rows, 0), column_text(rows, 1),
                               column_text(rows, 2), sqlite3_column_int64(rows, 3),
                               column_text(rows, 4), column_text(rows, 5)};
        if (!visit(context, &record, error))
            break;
    }
    bool done =
        step == SQLITE_DONE || (step != SQLITE_ROW && database_fail(&store->database, error));
    sqlite3_reset(rows);
    return done;
}

bool store_count(Store *store, const StoredRecord *key, int64_t *count, Error *error) {
    return query(store, "SELECT count(*) FROM records WHERE profile = ? AND kind = ?", key, count,
                 error);
}

static bool apply(Store *store, const StoreChange *change, bool *as_expected, Error *error) {
    int64_t saved;
    if (!query(store, "SELECT saved FROM records" WHERE_KEY, &change->record, &saved, error))
        return false;
    *as_expected = saved == change->expected;
    const char *sql = change->record.text
                          ? "REPLACE INTO records (profile, kind, id, earlier, text, saved)"
                            " VALUES (?, ?, ?, ?, ?, ?)"
                          : "DELETE FROM records" WHERE_KEY;
    return !*as_expected || query(store, sql, &change->record, &saved, error);
}

bool store_commit(Store *store, const StoreChange *changes, size_t count, bool *committed,
                  Error *error) {
    bool as_expected = true;
    bool done = database_execute(&store->database, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; done && as_expected && i < count; i++)
        done = apply(store, &changes[i], &as_expected, error);
    *committed = database_finish(&store->database, done && as_expected, error);
    return *committed || (done && !as_expected);
}
