// A build without SQLite has no collection. Since none opens, the rest are never called.
#include "base/block_store.h"

static bool refuse(Error *error) {
    return error_set(error, ERROR_SYSTEM,
                     "this build has no collection of games; install SQLite (libsqlite3-dev) and "
                     "build again");
}

BlockStore *block_store_open(const char *home, const char *profile, const Progress *progress,
                             Error *error) {
    (void)home, (void)profile, (void)progress;
    refuse(error);
    return NULL;
}

void block_store_close(BlockStore *store) {
    (void)store;
}

const char *block_store_profile_name(const BlockStore *store) {
    (void)store;
    return NULL;
}

bool block_store_begin(BlockStore *store, bool writing, Error *error) {
    (void)store, (void)writing;
    return refuse(error);
}

bool block_store_end(BlockStore *store, bool keep, Error *error) {
    (void)store, (void)keep;
    return refuse(error);
}

bool block_store_detach(BlockStore *store, Error *error) {
    (void)store;
    return refuse(error);
}

bool block_store_read(BlockStore *store, const char *name, Text *out, Error *error) {
    (void)store, (void)name, (void)out;
    return refuse(error);
}

bool block_store_write(BlockStore *store, const char *name, const Text *bytes, Error *error) {
    (void)store, (void)name, (void)bytes;
    return refuse(error);
}

bool block_store_erase(BlockStore *store, Error *error) {
    (void)store;
    return refuse(error);
}

bool block_store_list_saved(BlockStore *store, SavedGameVisitor *visit, void *context,
                            Error *error) {
    (void)store, (void)visit, (void)context;
    return refuse(error);
}

bool block_store_read_saved(BlockStore *store, const char *record, const char *field, Text *out,
                            Error *error) {
    (void)store, (void)record, (void)field, (void)out;
    return refuse(error);
}
