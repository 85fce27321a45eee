#include "base/store.h"

#include "base/array.h"
#include "base/files.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x53504852, BUSY_MILLISECONDS = 10000 }; // "SPHR"

// Entry n takes the schema from version n to n + 1. Add to the end; never change one.
static const char *const migrations[] = {
    "CREATE TABLE records (profile TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,"
    " saved INTEGER NOT NULL, earlier TEXT NOT NULL, text TEXT NOT NULL,"
    " PRIMARY KEY (profile, kind, id))"};

struct Store {
    sqlite3 *database;
    Text path;
    int folder_refusal; // why the folder cannot be written, as an errno, or 0
};

// SQLite's own words for these, such as "disk I/O error", leave out the cause.
static const char *system_cause(const Store *store) {
#ifdef _WIN32
    return NULL; // its numbers are not errno's
#endif
    int code = sqlite3_errcode(store->database);
    if (code == SQLITE_CANTOPEN && store->folder_refusal)
        return strerror(store->folder_refusal);
    int number = sqlite3_system_errno(store->database);
    if (!number && code == SQLITE_IOERR)
        sqlite3_file_control(store->database, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
    return number && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) ? strerror(number) : NULL;
}

static bool fail(const Store *store, Error *error) {
    const char *cause = system_cause(store);
    return error_set(error, ERROR_SYSTEM, "%s: %s%s%s; what was saved before is untouched",
                     text_string(&store->path), sqlite3_errmsg(store->database), cause ? ": " : "",
                     cause ? cause : "");
}

static bool execute(Store *store, const char *sql, Error *error) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK || fail(store, error);
}

// Ends the transaction: for good if `keep` is set and the disk allows.
static bool finish(Store *store, bool keep, Error *error) {
    if (keep && execute(store, "COMMIT", error))
        return true;
    execute(store, "ROLLBACK", NULL);
    return false;
}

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

// An import runs the same few statements for every record, so each is compiled once and kept.
static sqlite3_stmt *prepare(Store *store, const char *sql, const StoredRecord *record) {
    sqlite3_stmt *statement = sqlite3_next_stmt(store->database, NULL);
    while (statement && strcmp(sqlite3_sql(statement), sql) != 0)
        statement = sqlite3_next_stmt(store->database, statement);
    if (!statement && sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) != SQLITE_OK)
        return NULL;
    bind_record(statement, record);
    return statement;
}

// Runs a statement of at most one row. `*number` is its first column, or 0 if there is none.
static bool query(Store *store, const char *sql, const StoredRecord *record, int64_t *number,
                  Error *error) {
    sqlite3_stmt *statement = prepare(store, sql, record);
    int step = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    *number = step == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    bool done = step == SQLITE_ROW || step == SQLITE_DONE || fail(store, error);
    sqlite3_reset(statement);
    return done;
}

static bool read_version(Store *store, int64_t *version, Error *error) {
    const StoredRecord none = {0};
    int64_t application, tables;
    if (!query(store, "PRAGMA user_version", &none, version, error) ||
        !query(store, "PRAGMA application_id", &none, &application, error) ||
        !query(store, "SELECT count(*) FROM sqlite_master", &none, &tables, error))
        return false;
    if (*version < 0 || (application != APPLICATION_ID && (tables || *version)))
        return error_set(error, ERROR_INPUT, "%s is not Spearhit's; move it away",
                         store->path.data);
    if (*version > (int64_t)COUNT_OF(migrations))
        return error_set(error, ERROR_INPUT, "%s is from a newer Spearhit; update this one",
                         store->path.data);
    return true;
}

static bool migrate(Store *store, Error *error) {
    // The lock comes first, since another process may be doing the same.
    int64_t version = 0;
    bool done = execute(store, "BEGIN IMMEDIATE", error) && read_version(store, &version, error);
    for (; done && version < (int64_t)COUNT_OF(migrations); version++) {
        char stamp[80];
        sqlite3_snprintf(sizeof stamp, stamp,
                         "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                         (int)version + 1);
        done = execute(store, migrations[version], error) && execute(store, stamp, error);
    }
    return finish(store, done, error);
}

bool store_make_private(const char *home, Error *error) {
    static const char *const endings[] = {"", "-journal", "-wal", "-shm"};
    Text path = {0};
    bool done = true;
    for (size_t i = 0; home && done && i < COUNT_OF(endings); i++) {
        text_truncate(&path, 0);
        text_format(&path, "%s/" STORE_FILE "%s", home, endings[i]);
        done = text_check(&path, error) && file_make_private(path.data, error);
    }
    text_free(&path);
    return done;
}

static bool connect(Store *store, const char *home, Error *error) {
    if (!home)
        return error_set(error, ERROR_SYSTEM, "there is no folder to save in; set SPEARHIT_HOME");
    text_format(&store->path, "%s/" STORE_FILE, home);
    if (!text_check(&store->path, error) || !folder_make(home, error))
        return false;
    store->folder_refusal = access(home, W_OK) == 0 ? 0 : errno;
    file_create_private(store->path.data);
    if (sqlite3_open(store->path.data, &store->database) != SQLITE_OK)
        return fail(store, error);
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    return execute(store, "PRAGMA synchronous = EXTRA", error) && migrate(store, error);
}

Store *store_open(const char *home, Error *error) {
    Store *store = calloc(1, sizeof *store);
    if (store ? connect(store, home, error) : error_out_of_memory(error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store) {
    if (!store)
        return;
    for (sqlite3_stmt *kept; store->database && (kept = sqlite3_next_stmt(store->database, NULL));)
        sqlite3_finalize(kept);
    sqlite3_close(store->database);
    text_free(&store->path);
    free(store);
}

static const char *column_text(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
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
    bool done = step == SQLITE_DONE || (step != SQLITE_ROW && fail(store, error));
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
    bool done = execute(store, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; done && as_expected && i < count; i++)
        done = apply(store, &changes[i], &as_expected, error);
    *committed = finish(store, done && as_expected, error);
    return *committed || (done && !as_expected);
}
