// Files and folders, from src/platform. Paths are UTF-8 and errors name them.
#pragma once

#include "base/stream.h"

#include <stdint.h>

typedef struct File File;

File *file_open(const char *path, Error *error);
// A new file that takes the place of `path`, whole, at `file_commit`. Until then `path` is
// untouched.
File *file_replace(const char *path, Error *error);
// Opens or makes a file to read and to add to.
File *file_append(const char *path, Error *error);
// Opens or makes `path` and locks it against other processes until it is closed or this one dies.
// If another holds it and `wait` is false, fails with ERROR_INPUT.
File *file_lock(const char *path, bool wait, Error *error);

uint64_t file_size(const File *file);
// Reads exactly `count` bytes. Threads may share the file.
bool file_read_at(File *file, uint64_t offset, void *bytes, size_t count, Error *error);
bool file_write(File *file, const void *bytes, size_t count, Error *error);
bool file_truncate(File *file, uint64_t size, Error *error);
// Lets the same users read and write it as may `model`, where the system allows.
void file_match_access(File *file, const File *model);
// Returns once what was written is on the disk.
bool file_sync(File *file, Error *error);
// Both last as long as the file.
Source file_source(File *file);
Sink file_sink(File *file);

// Puts a replacement in place, and closes it whether that works or not.
bool file_commit(File *file, Error *error);
// Discards a replacement that was not committed. `file` may be NULL.
void file_close(File *file);

bool file_load(const char *path, size_t limit, Text *out, Error *error);
bool file_save(const char *path, const void *bytes, size_t count, Error *error);
bool file_exists(const char *path);
bool file_remove(const char *path);

// In a browser, a file may be the web host's. Removing it removes only what has been fetched.
typedef enum {
    ORIGIN_OWN,
    ORIGIN_FETCHED, // all of it is on this device
    ORIGIN_REMOTE   // a read may wait for the network
} FileOrigin;

FileOrigin file_origin(const char *path);

// Makes an empty file that no other account can open, unless the name is taken.
void file_create_private(const char *path);
// Takes from other accounts any access that they have to the file, which may be missing.
bool file_make_private(const char *path, Error *error);

typedef enum { SAME_FILE_NO, SAME_FILE_MAYBE, SAME_FILE_YES } SameFile;

// Whether `input` (NULL for standard input) is the file `path` under any name. A pipe could come
// from any file. No if `path` is not a file on a disk.
SameFile file_is_same(const char *input, const char *path);

// Makes the folder and its missing parents.
bool folder_make(const char *path, Error *error);
// Calls `visit` with each name in the folder, in no order. A missing folder is empty.
void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context);
bool folder_free_bytes(const char *path, uint64_t *bytes, Error *error);
// Adds SPEARHIT_HOME, or else Spearhit's place in the platform's data folder. False if there is
// none.
bool folder_home(Text *out);
