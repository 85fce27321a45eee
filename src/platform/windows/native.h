// Between our ways and Windows': UTF-8 and UTF-16, times, and errors.
#pragma once

#include "base/text.h"

#include <windows.h>
#undef ERROR_CANCELLED // ours has the same name

// Each is for the caller to free. On failure they are NULL, and GetLastError says why.
wchar_t *wide_from_utf8(const char *string);
// In the form that lifts the limit of 260 characters, if it comes near that.
wchar_t *wide_path(const char *path);

void text_add_wide(Text *out, const wchar_t *string);

// As CreateFileW, but no other account can open a file that it makes. A journal would take its
// access from the folder, so scripts/cross.sh compiles SQLite to call this instead.
HANDLE WINAPI create_private_file(const wchar_t *path, DWORD rights, DWORD sharing,
                                  SECURITY_ATTRIBUTES *unused, DWORD creation, DWORD flags,
                                  HANDLE model);

// For a wait: rounded up, never negative, and never the value that means for ever.
DWORD milliseconds_from(double seconds);

// As error_from_errno, for GetLastError.
#define error_from_windows(error, ...)                                                             \
    (error_record_windows(error), error_prefix(error, __VA_ARGS__))
void error_record_windows(Error *error);
