#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct File {
    int descriptor;
    char *path;   // as the caller named it
    char *target; // of a replacement: the path with links followed
    Text draft;   // of a replacement: where it is written meanwhile
};

static File *file_create(const char *path, Error *error) {
    File *file = calloc(1, sizeof *file);
    if (file) {
        file->descriptor = -1;
        file->path = string_copy(path);
    }
    if (file && file->path)
        return file;
    free(file);
    error_out_of_memory(error);
    return NULL;
}

static File *fail_to(File *file, const char *action, Error *error) {
    error_from_errno(error, "cannot %s %s", action, file->path);
    file_close(file);
    return NULL;
}

static File *open_as(const char *path, int flags, const char *action, Error *error) {
    File *file = file_create(path, error);
    if (!file)
        return NULL;
    file->descriptor = open(path, flags | O_CLOEXEC, 0666);
    return file->descriptor >= 0 ? file : fail_to(file, action, error);
}

File *file_open(const char *path, Error *error) {
    return open_as(path, O_RDONLY, "open", error);
}

File *file_append(const char *path, Error *error) {
    return open_as(path, O_RDWR | O_CREAT | O_APPEND, "write", error);
}

File *file_lock(const char *path, bool wait, Error *error) {
    File *file = open_as(path, O_RDWR | O_CREAT, "lock", error);
    while (file && flock(file->descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)) != 0) {
        if (errno == EWOULDBLOCK) {
            error_set(error, ERROR_INPUT, "%s is in use by another process", path);
            file_close(file);
            return NULL;
        }
        if (errno != EINTR)
            return fail_to(file, "lock", error);
    }
    return file;
}

static bool is_named(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && lstat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

// A draft is locked while it is written, so one that can be locked is a killed process's.
static void remove_if_abandoned(const char *draft) {
    int descriptor = open(draft, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, draft))
        unlink(draft);
    close(descriptor);
}

// Until it is locked, a rival may take a new draft for an abandoned one.
static bool claim_draft(File *file) {
    bool contested = flock(file->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!contested && is_named(file->descriptor, file->draft.data))
        return true;
    close(file->descriptor);
    file->descriptor = -1;
    return false;
}

static bool open_draft(File *file) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        text_truncate(&file->draft, 0);
        text_format(&file->draft, "%s.%d.part", file->target, attempt);
        if (file->draft.failed)
            break;
        remove_if_abandoned(file->draft.data);
        file->descriptor = open(file->draft.data, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->descriptor < 0 && errno != EEXIST)
            break;
        if (file->descriptor >= 0 && claim_draft(file))
            return true;
    }
    text_truncate(&file->draft, 0);
    return false;
}

File *file_replace(const char *path, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    // A device or a pipe must be written to, never replaced.
    if (exists && !S_ISREG(old.st_mode))
        return open_as(path, O_WRONLY, "write", error);
    File *file = file_create(path, error);
    if (!file)
        return NULL;
    file->target = exists ? realpath(path, NULL) : string_copy(path);
    if (!file->target || (exists && access(path, W_OK) != 0) || !open_draft(file))
        return fail_to(file, "write", error);
    if (exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return file;
}

uint64_t file_size(const File *file) {
    struct stat status;
    bool known = fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    return known ? (uint64_t)status.st_size : 0;
}

bool file_read_at(File *file, uint64_t offset, void *bytes, size_t count, Error *error) {
    for (size_t done = 0; done < count;) {
        ssize_t got =
            pread(file->descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (got == 0)
            return error_set(error, ERROR_INPUT, "%s is cut off", file->path);
        if (got < 0 && errno != EINTR)
            return error_from_errno(error, "cannot read %s", file->path);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool file_write(File *file, const void *bytes, size_t count, Error *error) {
    for (size_t done = 0; done < count;) {
        ssize_t put = write(file->descriptor, (const char *)bytes + done, count - done);
        if (put < 0 && errno != EINTR)
            return error_from_errno(error, "cannot write %s", file->path);
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

bool file_truncate(File *file, uint64_t size, Error *error) {
    return ftruncate(file->descriptor, (off_t)size) == 0 ||
           error_from_errno(error, "cannot write %s", file->path);
}

void file_match_access(File *file, const File *model) {
    struct stat status;
    if (fstat(model->descriptor, &status) == 0)
        fchmod(file->descriptor, status.st_mode & 0777);
}

bool file_sync(File *file, Error *error) {
    return fsync(file->descriptor) == 0 || error_from_errno(error, "cannot write %s", file->path);
}

static bool read_next(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    File *file = context;
    ssize_t got;
    do
        got = read(file->descriptor, bytes, capacity);
    while (got < 0 && errno == EINTR);
    *count = got > 0 ? (size_t)got : 0;
    return got >= 0 || error_from_errno(error, "cannot read %s", file->path);
}

Source file_source(File *file) {
    return (Source){read_next, file, file->path, (size_t)file_size(file), NULL};
}

// A new name is on the disk only once its folder is. Some file systems cannot sync a folder.
static bool sync_folder(File *file, Error *error) {
    int folder = open(dirname(file->target), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool synced = folder < 0 || fsync(folder) == 0 || errno == EINVAL ||
                  error_from_errno(error, "cannot write %s", file->path);
    if (folder >= 0)
        close(folder);
    return synced;
}

// Where locks do not reach, as between some machines that share a folder, the name may be
// another's.
static bool place_draft(File *file, Error *error) {
    if (!is_named(file->descriptor, file->draft.data))
        return error_set(error, ERROR_SYSTEM, "cannot write %s: another process removed %s",
                         file->path, file->draft.data);
    return rename(file->draft.data, file->target) == 0
               ? sync_folder(file, error)
               : error_from_errno(error, "cannot write %s", file->path);
}

bool file_commit(File *file, Error *error) {
    bool placed = file->draft.length == 0 || (file_sync(file, error) && place_draft(file, error));
    if (placed)
        text_truncate(&file->draft, 0);
    file_close(file);
    return placed;
}

void file_close(File *file) {
    if (!file)
        return;
    if (file->draft.length > 0 && is_named(file->descriptor, file->draft.data))
        unlink(file->draft.data);
    if (file->descriptor >= 0)
        close(file->descriptor);
    text_free(&file->draft);
    free(file->target);
    free(file->path);
    free(file);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

FileOrigin file_origin(const char *path) {
    (void)path;
    return ORIGIN_OWN;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

SameFile file_is_same(const char *input, const char *path) {
    struct stat read, origin;
    if (stat(path, &origin) != 0 || !S_ISREG(origin.st_mode) ||
        (input ? stat(input, &read) : fstat(STDIN_FILENO, &read)) != 0)
        return SAME_FILE_NO;
    if (S_ISFIFO(read.st_mode))
        return SAME_FILE_MAYBE;
    return read.st_dev == origin.st_dev && read.st_ino == origin.st_ino ? SAME_FILE_YES
                                                                        : SAME_FILE_NO;
}
