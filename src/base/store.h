// The user's data in SQLite: text records by profile, kind and id. What they mean, and how they
// merge, is the page's business (web/src/backend/store.ts), the same here as over IndexedDB.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define STORE_FILE "user-data.sqlite"

typedef struct Store Store;

typedef struct {
    const char *profile;
    const char *kind;
    const char *id;
    int64_t saved;       // above 0, and different in each version of the record
    const char *earlier; // the `saved` of versions that this one replaced
    const char *text;
} StoredRecord;

typedef struct {
    StoredRecord record; // with a NULL `text`, it is removed
    int64_t expected;    // the `saved` that must be there now; 0 for no record
} StoreChange;

typedef bool StoreVisitor(void *context, const StoredRecord *record, Error *error);

// Takes from other accounts any access that they have to the file and its journals. `home` may be
// NULL.
bool store_make_private(const char *home, Error *error);
// Makes the file, for this account alone, or brings its schema up to date. One that is not ours, or
// is newer, is left alone.
Store *store_open(const char *home, Error *error);
void store_close(Store *store);

// Visits the records that match `key`'s profile, kind and id, up to the first of them that is NULL.
bool store_read(Store *store, const StoredRecord *key, StoreVisitor *visit, void *context,
                Error *error);
// Counts the records of `key`'s profile and kind.
bool store_count(Store *store, const StoredRecord *key, int64_t *count, Error *error);
// Makes all the changes or none. `*committed` is false if a record was not as expected.
bool store_commit(Store *store, const StoreChange *changes, size_t count, bool *committed,
                  Error *error);
