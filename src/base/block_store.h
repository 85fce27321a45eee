// Where one profile's collection of games is kept: blocks of bytes by name, which change in
// transactions. src/platform supplies it, over SQLite or a browser's IndexedDB. It also reaches the
// games that the page has saved as records (store.h), which it never changes.
#pragma once

#include "base/progress.h"
#include "base/stream.h"

#include <stdint.h>

#define BLOCK_STORE_FILE "games.sqlite"

typedef struct BlockStore BlockStore;

// `profile` is a name or an id, or NULL for the one that the page made first. While another program
// is writing, calls wait for as long as `progress` says to.
BlockStore *block_store_open(const char *home, const char *profile, const Progress *progress,
                             Error *error);
// Undoes a transaction that has not ended. `store` may be NULL.
void block_store_close(BlockStore *store);
// The profile's name, if there are several; otherwise NULL.
const char *block_store_profile_name(const BlockStore *store);

// Within a transaction, no other program's changes are seen. Writing needs one.
bool block_store_begin(BlockStore *store, bool writing, Error *error);
// Makes the changes for good, if `keep` is set and the disk allows; otherwise undoes them.
bool block_store_end(BlockStore *store, bool keep, Error *error);
// From now on, changes last only until the store is closed, and so need no disk.
bool block_store_detach(BlockStore *store, Error *error);

// Replaces `out`. A block that is empty is the same as none.
bool block_store_read(BlockStore *store, const char *name, Text *out, Error *error);
bool block_store_write(BlockStore *store, const char *name, const Text *bytes, Error *error);
bool block_store_erase(BlockStore *store, Error *error);

typedef void SavedGameVisitor(void *context, const char *record, int64_t version);

// Visits the saved games that are not drafts, in any order.
bool block_store_list_saved(BlockStore *store, SavedGameVisitor *visit, void *context,
                            Error *error);
// Replaces `out` with the field "title" or "pdn", which is empty if the record has gone.
bool block_store_read_saved(BlockStore *store, const char *record, const char *field, Text *out,
                            Error *error);
