// In a browser the only files are those that the page has fetched and put here. None can be
// written.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The path and the bytes must last for ever. False if memory runs out.
bool mounts_add(const char *path, const void *bytes, size_t size);
