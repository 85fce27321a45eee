// One SQLite file in the home folder, for this account alone, with a schema that has versions.
#pragma once

#include "base/text.h"

#include <sqlite3.h>
#include <stdint.h>

typedef struct {
    const char *file;
    // Entry n takes the schema from version n to n + 1. Add to the end; never change one.
    const char *const *migrations;
    int version;
} Schema;

extern const Schema records_schema; // of base/store.h

typedef struct {
    sqlite3 *connection;
    Text path;
    int folder_refusal; // why the folder cannot be written, as an errno, or 0
} Database;

// Makes the file if there is none. Whether or not this fails, `database_close` ends it.
bool database_open(Database *database, const char *home, const Schema *schema, Error *error);
// Brings the schema up to date. A file that is not ours, or is newer, is left alone.
bool database_migrate(Database *database, const Schema *schema, Error *error);
void database_close(Database *database);

// Reports what SQLite last failed at.
bool database_fail(const Database *database, Error *error);
bool database_execute(Database *database, const char *sql, Error *error);
// Ends the transaction: for good if `keep` is set and the disk allows.
bool database_finish(Database *database, bool keep, Error *error);
// Each statement is compiled once and kept. NULL if it cannot be.
sqlite3_stmt *database_prepare(Database *database, const char *sql);
// Runs a statement, which may be NULL, of at most one row. `*number` is its first column, or 0.
bool database_query(Database *database, sqlite3_stmt *statement, int64_t *number, Error *error);
// Never NULL.
const char *column_text(sqlite3_stmt *statement, int column);
