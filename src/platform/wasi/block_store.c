// The page's worker holds the blocks in memory, and stores those that a request has changed before
// it passes on the answer. web/src/backend/blocks.ts is the other side of these functions.
#include "base/block_store.h"

#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("blocks"), import_name(name)))

// False if the host has no storage.
IMPORT("open") bool host_open(void);
IMPORT("end") void host_end(bool keep);
IMPORT("write") void host_write(const char *name, const void *bytes, size_t count);
IMPORT("erase") void host_erase(void);
// Each of these finds some bytes and gives their count, for `host_take` to copy.
IMPORT("read") size_t host_read(const char *name);
IMPORT("readSaved") size_t host_read_saved(const char *record, const char *field);
// For each game its record's id, then its version in decimal, both ending with a NUL.
IMPORT("listSaved") size_t host_list_saved(void);
IMPORT("take") void host_take(void *bytes);

struct BlockStore {
    char unused;
};

BlockStore *block_store_open(const char *home, const char *profile, const Progress *progress,
                             Error *error) {
    (void)home, (void)profile, (void)progress;
    static BlockStore store;
    if (host_open())
        return &store;
    error_set(error, ERROR_USAGE, "only the study page and the program keep a collection of games");
    return NULL;
}

void block_store_close(BlockStore *store) {
    if (store)
        host_end(false);
}

const char *block_store_profile_name(const BlockStore *store) {
    (void)store;
    return NULL;
}

bool block_store_begin(BlockStore *store, bool writing, Error *error) {
    (void)store, (void)writing, (void)error;
    return true;
}

bool block_store_end(BlockStore *store, bool keep, Error *error) {
    (void)store, (void)error;
    host_end(keep);
    return keep;
}

bool block_store_detach(BlockStore *store, Error *error) {
    (void)store, (void)error;
    return true;
}

static bool take(size_t count, Text *out, Error *error) {
    text_truncate(out, 0);
    text_add_repeated(out, '\0', count);
    if (!out->failed)
        host_take(out->data);
    return text_check(out, error);
}

bool block_store_read(BlockStore *store, const char *name, Text *out, Error *error) {
    (void)store;
    return take(host_read(name), out, error);
}

bool block_store_write(BlockStore *store, const char *name, const Text *bytes, Error *error) {
    (void)store, (void)error;
    host_write(name, text_string(bytes), bytes->length);
    return true;
}

bool block_store_erase(BlockStore *store, Error *error) {
    (void)store, (void)error;
    host_erase();
    return true;
}

bool block_store_list_saved(BlockStore *store, SavedGameVisitor *visit, void *context,
                            Error *error) {
    (void)store;
    Text list = {0};
    bool done = take(host_list_saved(), &list, error);
    for (char *record = list.data, *end; done && record < list.data + list.length; record = end + 1)
        visit(context, record, strtoll(record + strlen(record) + 1, &end, 10));
    text_free(&list);
    return done;
}

bool block_store_read_saved(BlockStore *store, const char *record, const char *field, Text *out,
                            Error *error) {
    (void)store;
    return take(host_read_saved(record, field), out, error);
}
