#include "platform/sqlite/database.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x53504852, BUSY_MILLISECONDS = 10000 }; // "SPHR"

// SQLite's own words for these, such as "disk I/O error", leave out the cause.
static const char *system_cause(const Database *database) {
#ifdef _WIN32
    return NULL; // its numbers are not errno's
#endif
    int code = sqlite3_errcode(database->connection);
    if (code == SQLITE_CANTOPEN && database->folder_refusal)
        return strerror(database->folder_refusal);
    int number = sqlite3_system_errno(database->connection);
    if (!number && code == SQLITE_IOERR)
        sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
    return number && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) ? strerror(number) : NULL;
}

bool database_fail(const Database *database, Error *error) {
    const char *cause = system_cause(database);
    return error_set(error, ERROR_SYSTEM, "%s: %s%s%s; what was saved before is untouched",
                     text_string(&database->path), sqlite3_errmsg(database->connection),
                     cause ? ": " : "", cause ? cause : "");
}

bool database_execute(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database->connection, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(database, error);
}

bool database_finish(Database *database, bool keep, Error *error) {
    if (keep && database_execute(database, "COMMIT", error))
        return true;
    database_execute(database, "ROLLBACK", NULL);
    return false;
}

sqlite3_stmt *database_prepare(Database *database, const char *sql) {
    sqlite3_stmt *statement = sqlite3_next_stmt(database->connection, NULL);
    while (statement && strcmp(sqlite3_sql(statement), sql) != 0)
        statement = sqlite3_next_stmt(database->connection, statement);
    if (!statement)
        sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL);
    return statement;
}

bool database_query(Database *database, sqlite3_stmt *statement, int64_t *number, Error *error) {
    int step = statement ? sqlite3_step(statement) : SQLITE_ERROR;
    *number = step == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    bool done = step == SQLITE_ROW || step == SQLITE_DONE || database_fail(database, error);
    sqlite3_reset(statement);
    return done;
}

const char *column_text(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

static bool query(Database *database, const char *sql, int64_t *number, Error *error) {
    return database_query(database, database_prepare(database, sql), number, error);
}

// Within a transaction.
static bool read_version(Database *database, const Schema *schema, int64_t *version, Error *error) {
    int64_t application, tables;
    if (!query(database, "PRAGMA user_version", version, error) ||
        !query(database, "PRAGMA application_id", &application, error) ||
        !query(database, "SELECT count(*) FROM sqlite_master", &tables, error))
        return false;
    if (*version < 0 || (application != APPLICATION_ID && (tables || *version)))
        return error_set(error, ERROR_INPUT, "%s is not Spearhit's; move it away",
                         database->path.data);
    if (*version > schema->version)
        return error_set(error, ERROR_INPUT, "%s is from a newer Spearhit; update this one",
                         database->path.data);
    return true;
}

bool database_migrate(Database *database, const Schema *schema, Error *error) {
    int64_t version = 0;
    bool done = database_execute(database, "PRAGMA synchronous = EXTRA; BEGIN", error) &&
                read_version(database, schema, &version, error);
    if (!database_finish(database, done, error) || version == schema->version)
        return done && version == schema->version;
    // The version is read again under the lock, since another process may be doing the same.
    done = database_execute(database, "BEGIN IMMEDIATE", error) &&
           read_version(database, schema, &version, error);
    for (; done && version < schema->version; version++) {
        char stamp[80];
        sqlite3_snprintf(sizeof stamp, stamp,
                         "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                         (int)version + 1);
        done = database_execute(database, schema->migrations[version], error) &&
               database_execute(database, stamp, error);
    }
    return database_finish(database, done, error);
}

bool database_open(Database *database, const char *home, const Schema *schema, Error *error) {
    *database = (Database){0};
    if (!home)
        return error_set(error, ERROR_SYSTEM, "there is no folder to save in; set SPEARHIT_HOME");
    text_format(&database->path, "%s/%s", home, schema->file);
    if (!text_check(&database->path, error) || !folder_make(home, error))
        return false;
    database->folder_refusal = access(home, W_OK) == 0 ? 0 : errno;
    file_create_private(database->path.data);
    if (sqlite3_open(database->path.data, &database->connection) != SQLITE_OK)
        return database_fail(database, error);
    sqlite3_busy_timeout(database->connection, BUSY_MILLISECONDS);
    return true;
}

void database_close(Database *database) {
    sqlite3 *connection = database->connection;
    for (sqlite3_stmt *kept; connection && (kept = sqlite3_next_stmt(connection, NULL));)
        sqlite3_finalize(kept);
    sqlite3_close(connection);
    text_free(&database->path);
    *database = (Database){0};
}
