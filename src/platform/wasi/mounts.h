// In a browser the only files are those that the page has put here, and those that it reads from
// its host as they are needed. None can be written.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The path and the bytes must last for ever. False if memory runs out.
bool mounts_add(const char *path, const void *bytes, size_t size);
// The same for a file of the host's, which the page knows by its number. It replaces any of the
// same path. `whole` is whether the page has fetched all of it.
bool mounts_add_hosted(const char *path, int number, size_t size, bool whole);
