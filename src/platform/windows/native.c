#include "platform/windows/native.h"

#include "base/array.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <wchar.h>

// A folder's path must leave room for a short name within it.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

static wchar_t *wide_allocate(size_t count) {
    wchar_t *wide = calloc(count, sizeof *wide);
    if (!wide)
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return wide;
}

wchar_t *wide_from_utf8(const char *string) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, string, -1, NULL, 0);
    wchar_t *wide = count ? wide_allocate((size_t)count) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, count);
    return wide;
}

// C:\a becomes \\?\C:\a, and \\server\a becomes \\?\UNC\server\a.
static wchar_t *lengthen(const wchar_t *path, DWORD full_count) {
    const wchar_t *network_prefix = L"\\\\?\\UNC";
    size_t room = wcslen(network_prefix);
    wchar_t *result = wide_allocate(room + full_count);
    if (!result)
        return NULL;
    wchar_t *full = result + room;
    GetFullPathNameW(path, full_count, full, NULL);
    bool doubled = full[0] == L'\\' && full[1] == L'\\';
    bool on_network = doubled && full[2] != L'?' && full[2] != L'.';
    const wchar_t *prefix = on_network ? network_prefix : doubled ? L"" : L"\\\\?\\";
    wmemmove(result + wcslen(prefix), full + on_network, wcslen(full + on_network) + 1);
    wmemcpy(result, prefix, wcslen(prefix));
    return result;
}

wchar_t *wide_path(const char *path) {
    wchar_t *plain = wide_from_utf8(path);
    DWORD full_count = plain ? GetFullPathNameW(plain, 0, NULL, NULL) : 0;
    if (full_count <= LONGEST_PLAIN_PATH)
        return plain;
    wchar_t *result = lengthen(plain, full_count);
    free(plain);
    return result;
}

void text_add_wide(Text *out, const wchar_t *string) {
    for (; *string; string++) {
        uint32_t character = *string;
        if (IS_SURROGATE_PAIR(string[0], string[1]))
            character = 0x10000 + ((character & 0x3FF) << 10) + (*++string & 0x3FFU);
        else if (IS_HIGH_SURROGATE(character) || IS_LOW_SURROGATE(character))
            character = UTF8_REPLACEMENT;
        utf8_add(out, character);
    }
}

DWORD milliseconds_from(double seconds) {
    return (DWORD)fmin(ceil(1000 * fmax(seconds, 0)), INFINITE - 1);
}

void error_record_windows(Error *error) {
    DWORD code = GetLastError();
    wchar_t message[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  code, 0, message, COUNT_OF(message), NULL);
    while (length && wcschr(L". \r\n", message[length - 1]))
        length--;
    message[length] = L'\0';
    Text cause = {0};
    text_add_wide(&cause, message);
    if (cause.length)
        error_record(error, ERROR_SYSTEM, "%s", cause.data);
    else
        error_record(error, ERROR_SYSTEM, "Windows error %lu", code);
    text_free(&cause);
}
