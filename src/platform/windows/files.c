#include "base/files.h"

#include "base/clock.h"
#include "platform/windows/native.h"

#include <stdlib.h>

enum {
    MOST_AT_ONCE = 1 << 24,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

struct File {
    HANDLE handle;
    bool on_disk; // not a device or a pipe
    bool appends;
    uint64_t position; // our own, because reading at an offset moves the system's
    Text path;         // as the caller named it
    Text target;       // of a replacement: the path with links followed
    Text draft;        // of a replacement: where it is written meanwhile
};

static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation) {
    wchar_t *wide = wide_path(path);
    if (!wide)
        return INVALID_HANDLE_VALUE;
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, creation, 0, NULL);
    free(wide);
    return handle;
}

static void close_handle(HANDLE *handle) {
    if (*handle != INVALID_HANDLE_VALUE)
        CloseHandle(*handle);
    *handle = INVALID_HANDLE_VALUE;
}

static DWORD attributes_of(const char *path) {
    wchar_t *wide = wide_path(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

static bool is_folder(const char *path) {
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static File *fail_to(File *file, const char *action, Error *error) {
    error_from_windows(error, "cannot %s %s", action, file->path.data);
    // Windows says only that access is denied.
    if (is_folder(file->path.data))
        error_set(error, ERROR_SYSTEM, "cannot %s %s: Is a directory", action, file->path.data);
    file_close(file);
    return NULL;
}

// Its handle is invalid if the file could not be opened.
static File *try_to_open(const char *path, DWORD access, DWORD creation, Error *error) {
    File *file = calloc(1, sizeof *file);
    if (file)
        text_format(&file->path, "%s", path);
    if (!file || file->path.failed) {
        free(file);
        error_out_of_memory(error);
        return NULL;
    }
    file->handle = open_handle(path, access, SHARE_ALL, creation);
    file->on_disk =
        file->handle == INVALID_HANDLE_VALUE || GetFileType(file->handle) == FILE_TYPE_DISK;
    return file;
}

static File *open_as(const char *path, DWORD access, DWORD creation, const char *action,
                     Error *error) {
    File *file = try_to_open(path, access, creation, error);
    return file && file->handle == INVALID_HANDLE_VALUE ? fail_to(file, action, error) : file;
}

static OVERLAPPED at_offset(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD at_once(size_t count) {
    return count < MOST_AT_ONCE ? (DWORD)count : MOST_AT_ONCE;
}

File *file_open(const char *path, Error *error) {
    return open_as(path, GENERIC_READ, OPEN_EXISTING, "open", error);
}

File *file_append(const char *path, Error *error) {
    File *file = open_as(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, "write", error);
    if (file)
        file->appends = true;
    return file;
}

File *file_lock(const char *path, bool wait, Error *error) {
    File *file = open_as(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, "lock", error);
    // A locked byte cannot be read, so it is one that no file reaches.
    OVERLAPPED byte = at_offset(UINT64_C(1) << 62);
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    if (!file || LockFileEx(file->handle, flags, 0, 1, 0, &byte))
        return file;
    if (GetLastError() != ERROR_LOCK_VIOLATION)
        return fail_to(file, "lock", error);
    error_set(error, ERROR_INPUT, "%s is in use by another process", path);
    file_close(file);
    return NULL;
}

// Some drives cannot say where a file really is; they have no links either.
static void find_target(File *file) {
    bool exists = file->handle != INVALID_HANDLE_VALUE;
    DWORD count = exists ? GetFinalPathNameByHandleW(file->handle, NULL, 0, 0) : 0;
    wchar_t *target = count ? calloc(count + 1, sizeof *target) : NULL;
    if (target && GetFinalPathNameByHandleW(file->handle, target, count + 1, 0))
        text_add_wide(&file->target, target);
    else
        text_add(&file->target, file->path.data);
    free(target);
}

// No other may write a draft while it is open, so one that can be opened is a killed process's.
static bool open_draft(File *file) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        text_truncate(&file->draft, 0);
        text_format(&file->draft, "%s.%d.part", text_string(&file->target), attempt);
        if (file->target.failed || file->draft.failed) {
            SetLastError(ERROR_NOT_ENOUGH_MEMORY);
            break;
        }
        file->handle = open_handle(file->draft.data, GENERIC_READ | GENERIC_WRITE,
                                   SHARE_ALL & ~FILE_SHARE_WRITE, CREATE_ALWAYS);
        if (file->handle != INVALID_HANDLE_VALUE)
            return true;
        if (GetLastError() != ERROR_SHARING_VIOLATION)
            break;
    }
    text_truncate(&file->draft, 0);
    return false;
}

File *file_replace(const char *path, Error *error) {
    File *file = try_to_open(path, GENERIC_WRITE, OPEN_EXISTING, error);
    // A device or a pipe must be written to, never replaced.
    if (!file || !file->on_disk)
        return file;
    // One that is in use may be free by the time of the commit.
    if (file->handle == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_NOT_FOUND &&
        GetLastError() != ERROR_SHARING_VIOLATION)
        return fail_to(file, "write", error);
    find_target(file);
    close_handle(&file->handle);
    return open_draft(file) ? file : fail_to(file, "write", error);
}

uint64_t file_size(const File *file) {
    LARGE_INTEGER size;
    return file->on_disk && GetFileSizeEx(file->handle, &size) ? (uint64_t)size.QuadPart : 0;
}

// `*count` is 0 at the end.
static bool read_some(File *file, uint64_t offset, void *bytes, size_t capacity, size_t *count,
                      Error *error) {
    OVERLAPPED place = at_offset(offset);
    DWORD got = 0;
    bool read =
        ReadFile(file->handle, bytes, at_once(capacity), &got, file->on_disk ? &place : NULL) ||
        GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
    *count = got;
    return read || error_from_windows(error, "cannot read %s", file->path.data);
}

bool file_read_at(File *file, uint64_t offset, void *bytes, size_t count, Error *error) {
    for (size_t done = 0, got; done < count; done += got) {
        if (!read_some(file, offset + done, (char *)bytes + done, count - done, &got, error))
            return false;
        if (!got)
            return error_set(error, ERROR_INPUT, "%s is cut off", file->path.data);
    }
    return true;
}

static bool read_next(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    File *file = context;
    bool read = read_some(file, file->position, bytes, capacity, count, error);
    file->position += *count;
    return read;
}

Source file_source(File *file) {
    return (Source){read_next, file, file->path.data, (size_t)file_size(file), NULL};
}

static bool written(bool done, const File *file, Error *error) {
    return done || error_from_windows(error, "cannot write %s", file->path.data);
}

bool file_write(File *file, const void *bytes, size_t count, Error *error) {
    const uint64_t at_the_end = UINT64_MAX;
    for (size_t done = 0; done < count;) {
        OVERLAPPED place = at_offset(file->appends ? at_the_end : file->position);
        DWORD put;
        if (!WriteFile(file->handle, (const char *)bytes + done, at_once(count - done), &put,
                       file->on_disk ? &place : NULL))
            return written(false, file, error);
        done += put;
        file->position += put;
    }
    return true;
}

bool file_truncate(File *file, uint64_t size, Error *error) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return written(SetFileInformationByHandle(file->handle, FileEndOfFileInfo, &end, sizeof end),
                   file, error);
}

// Here a new file takes its access from its folder.
void file_match_access(File *file, const File *model) {
    (void)file;
    (void)model;
}

bool file_sync(File *file, Error *error) {
    return written(!file->on_disk || FlushFileBuffers(file->handle), file, error);
}

// A file cannot be replaced while it is open, and virus scanners open each new one for a moment.
static bool move_draft(File *file) {
    wchar_t *from = wide_path(file->draft.data), *to = wide_path(file->target.data);
    bool moved = false;
    for (int attempts_left = 40; from && to; clock_sleep(0.05)) {
        moved = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        bool in_use =
            GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (moved || !in_use || !attempts_left--)
            break;
    }
    free(from);
    free(to);
    return moved;
}

bool file_commit(File *file, Error *error) {
    bool placed = file->draft.length == 0 ||
                  (file_sync(file, error) && written(move_draft(file), file, error));
    if (placed)
        text_truncate(&file->draft, 0);
    file_close(file);
    return placed;
}

void file_close(File *file) {
    if (!file)
        return;
    if (file->draft.length > 0)
        file_remove(file->draft.data);
    close_handle(&file->handle);
    text_free(&file->draft);
    text_free(&file->target);
    text_free(&file->path);
    free(file);
}

bool file_exists(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

FileOrigin file_origin(const char *path) {
    (void)path;
    return ORIGIN_OWN;
}

bool file_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    bool removed = wide && (DeleteFileW(wide) || RemoveDirectoryW(wide));
    free(wide);
    return removed;
}

static bool is_same_file(HANDLE first, HANDLE second) {
    BY_HANDLE_FILE_INFORMATION one, other;
    return GetFileInformationByHandle(first, &one) && GetFileInformationByHandle(second, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

SameFile file_is_same(const char *input, const char *path) {
    HANDLE origin = open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING);
    HANDLE read = input ? open_handle(input, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING)
                        : GetStdHandle(STD_INPUT_HANDLE);
    SameFile same = SAME_FILE_NO;
    if (origin != INVALID_HANDLE_VALUE && read != INVALID_HANDLE_VALUE &&
        GetFileType(origin) == FILE_TYPE_DISK)
        same = GetFileType(read) == FILE_TYPE_PIPE ? SAME_FILE_MAYBE
               : is_same_file(read, origin)        ? SAME_FILE_YES
                                                   : SAME_FILE_NO;
    close_handle(&origin);
    if (input)
        close_handle(&read);
    return same;
}
