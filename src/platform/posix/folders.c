#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

static bool make_one(const char *path) {
    struct stat status;
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) || mkdir(path, 0777) == 0 ||
           errno == EEXIST;
}

bool folder_make(const char *path, Error *error) {
    char *parent = string_copy(path);
    if (!parent)
        return error_out_of_memory(error);
    bool made = true;
    for (size_t i = 0; made && parent[i]; i++) {
        if (i > 0 && parent[i] == '/') {
            parent[i] = '\0';
            made = make_one(parent);
            parent[i] = '/';
        }
    }
    made = (made && make_one(path)) || error_from_errno(error, "cannot make the folder %s", path);
    free(parent);
    return made;
}

void folder_list(const char *path, void (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name);
    closedir(folder);
}

bool folder_free_bytes(const char *path, uint64_t *bytes, Error *error) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return error_from_errno(error, "cannot measure the free space in %s", path);
    *bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    return true;
}

static bool add_from_environment(Text *out, const char *variable, const char *suffix) {
    const char *value = getenv(variable);
    if (!value || !*value)
        return false;
    text_format(out, "%s%s", value, suffix);
    return true;
}

bool folder_home(Text *out) {
#ifdef __APPLE__
    const char *under_home = "/Library/Application Support/spearhit";
#else
    const char *under_home = "/.local/share/spearhit";
#endif
    return add_from_environment(out, "SPEARHIT_HOME", "") ||
           add_from_environment(out, "XDG_DATA_HOME", "/spearhit") ||
           add_from_environment(out, "HOME", under_home);
}
