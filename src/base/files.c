// The parts of files.h that are the same on every system.
#include "base/files.h"

static bool write_file(void *context, const void *bytes, size_t count, Error *error) {
    return file_write(context, bytes, count, error);
}

Sink file_sink(File *file) {
    return (Sink){write_file, file};
}

bool file_load(const char *path, size_t limit, Text *out, Error *error) {
    File *file = file_open(path, error);
    if (!file)
        return false;
    Source source = file_source(file);
    bool loaded = source_read_all(&source, limit, out, error);
    file_close(file);
    return loaded;
}

bool file_save(const char *path, const void *bytes, size_t count, Error *error) {
    File *file = file_replace(path, error);
    if (!file)
        return false;
    if (file_write(file, bytes, count, error))
        return file_commit(file, error);
    file_close(file);
    return false;
}
