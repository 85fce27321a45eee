#include "base/files.h"

#include "platform/windows/native.h"

#include <stdlib.h>
#include <string.h>

static bool make_one(const char *path) {
    wchar_t *wide = wide_path(path);
    if (!wide)
        return false;
    DWORD kind = GetFileAttributesW(wide);
    bool made = (kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY)) ||
                CreateDirectoryW(wide, NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
    free(wide);
    return made;
}

// A drive or a server cannot be made, so only the last failure counts.
bool folder_make(const char *path, Error *error) {
    Text parent = {0};
    for (const char *end = path; (end = strpbrk(end, "/\\")); end++) {
        text_truncate(&parent, 0);
        text_add_bytes(&parent, path, (size_t)(end - path));
        make_one(text_string(&parent));
    }
    text_free(&parent);
    return make_one(path) || error_from_windows(error, "cannot make the folder %s", path);
}

static HANDLE find_first(const char *path, WIN32_FIND_DATAW *entry) {
    Text pattern = {0};
    text_format(&pattern, "%s\\*", path);
    wchar_t *wide = *path && !pattern.failed ? wide_path(pattern.data) : NULL;
    HANDLE search = wide ? FindFirstFileW(wide, entry) : INVALID_HANDLE_VALUE;
    free(wide);
    text_free(&pattern);
    return search;
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(path, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        Text name = {0};
        text_add_wide(&name, entry.cFileName);
        if (!name.failed && strcmp(name.data, ".") != 0 && strcmp(name.data, "..") != 0)
            visit(context, name.data);
        text_free(&name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

bool folder_free_bytes(const char *path, uint64_t *bytes, Error *error) {
    wchar_t *wide = wide_path(path);
    ULARGE_INTEGER ours = {0};
    bool measured = (wide && GetDiskFreeSpaceExW(wide, &ours, NULL, NULL)) ||
                    error_from_windows(error, "cannot measure the free space in %s", path);
    free(wide);
    *bytes = ours.QuadPart;
    return measured;
}

static bool add_from_environment(Text *out, const wchar_t *variable, const char *suffix) {
    const wchar_t *value = _wgetenv(variable);
    if (!value || !*value)
        return false;
    text_add_wide(out, value);
    text_add(out, suffix);
    return true;
}

bool folder_home(Text *out) {
    return add_from_environment(out, L"SPEARHIT_HOME", "") ||
           add_from_environment(out, L"LOCALAPPDATA", "\\spearhit");
}
