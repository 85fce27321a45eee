#include "base/files.h"

#include "base/array.h"
#include "platform/wasi/mounts.h"

#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

IMPORT("readHosted") bool page_read_hosted(int number, size_t offset, void *bytes, size_t count);
IMPORT("discardHosted") void page_discard_hosted(int number);

typedef struct {
    const char *path;
    Span content; // of a hosted file, only the size
    FileOrigin origin;
    int number;
} Mount;

struct File {
    Mount mount;
    Span unread;
};

static ARRAY(Mount) mounts; // the file system

bool mounts_add(const char *path, const void *bytes, size_t size) {
    return ARRAY_PUSH(&mounts, (Mount){.path = path, .content = {bytes, size}});
}

static Mount *find(const char *path) {
    for (size_t i = 0; i < mounts.count; i++)
        if (strcmp(mounts.items[i].path, path) == 0)
            return &mounts.items[i];
    return NULL;
}

bool mounts_add_hosted(const char *path, int number, size_t size, bool whole) {
    Mount mount = {path, {NULL, size}, whole ? ORIGIN_FETCHED : ORIGIN_REMOTE, number};
    Mount *old = find(path);
    if (old)
        *old = mount;
    return old || ARRAY_PUSH(&mounts, mount);
}

File *file_open(const char *path, Error *error) {
    const Mount *mount = find(path);
    File *file = mount ? malloc(sizeof *file) : NULL;
    if (file)
        *file = (File){*mount, mount->origin == ORIGIN_OWN ? mount->content : (Span){0}};
    else
        error_set(error, ERROR_SYSTEM, "cannot open %s", path);
    return file;
}

uint64_t file_size(const File *file) {
    return file->mount.content.count;
}

bool file_read_at(File *file, uint64_t offset, void *bytes, size_t count, Error *error) {
    if (offset > file_size(file) || count > file_size(file) - offset)
        return error_set(error, ERROR_INPUT, "%s is cut off", file->mount.path);
    if (file->mount.origin != ORIGIN_OWN)
        return page_read_hosted(file->mount.number, (size_t)offset, bytes, count) ||
               error_set(error, ERROR_SYSTEM, "cannot fetch %s", file->mount.path);
    memcpy(bytes, file->mount.content.bytes + offset, count);
    return true;
}

Source file_source(File *file) {
    return source_from_span(&file->unread, file->mount.path);
}

void file_close(File *file) {
    free(file);
}

bool file_exists(const char *path) {
    return find(path) != NULL;
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
    size_t length = strlen(path);
    for (size_t i = 0; i < mounts.count; i++) {
        const char *other = mounts.items[i].path;
        if (strncmp(other, path, length) == 0 && strrchr(other, '/') == other + length)
            visit(context, other + length + 1);
    }
}

static bool refuse_writing(const char *path, Error *error) {
    return error_set(error, ERROR_SYSTEM, "cannot write %s in a browser", path);
}

File *file_replace(const char *path, Error *error) {
    refuse_writing(path, error);
    return NULL;
}

File *file_append(const char *path, Error *error) {
    return file_replace(path, error);
}

File *file_lock(const char *path, bool wait, Error *error) {
    (void)wait;
    return file_replace(path, error);
}

bool file_write(File *file, const void *bytes, size_t count, Error *error) {
    (void)bytes, (void)count;
    return refuse_writing(file->mount.path, error);
}

bool file_truncate(File *file, uint64_t size, Error *error) {
    (void)size;
    return refuse_writing(file->mount.path, error);
}

bool file_sync(File *file, Error *error) {
    return refuse_writing(file->mount.path, error);
}

bool file_commit(File *file, Error *error) {
    refuse_writing(file->mount.path, error);
    file_close(file);
    return false;
}

FileOrigin file_origin(const char *path) {
    const Mount *mount = find(path);
    return mount ? mount->origin : ORIGIN_OWN;
}

bool file_remove(const char *path) {
    if (file_origin(path) == ORIGIN_OWN)
        return false;
    page_discard_hosted(find(path)->number);
    return true;
}

bool folder_make(const char *path, Error *error) {
    return refuse_writing(path, error);
}

bool folder_free_bytes(const char *path, uint64_t *bytes, Error *error) {
    *bytes = 0;
    return refuse_writing(path, error);
}

bool folder_home(Text *out) {
    text_add(out, ".");
    return true;
}
