// Files and pipes get our bytes as they are. The arguments and a console are UTF-16.
#include "cli/streams.h"

#include "base/array.h"
#include "platform/windows/native.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CONSOLE_CHARACTERS = 4096, CTRL_Z = 26 };

static void (*interrupt)(void);

// Asks the C library to expand *.pdn, which the shell here does not.
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier): the library's own name

int main(int count, char **words);
int wmain(int count, wchar_t **wide_words);

// A shell shares its console with us. One that we have to ourselves was made for us.
static bool was_double_clicked(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, COUNT_OF(processes)) == 1;
}

int wmain(int count, wchar_t **wide_words) {
    if (count == 1 && was_double_clicked())
        return main(2, (char *[]){"spearhit", "serve", NULL});
    char **words = calloc((size_t)count + 1, sizeof *words);
    bool whole = words;
    for (int i = 0; whole && i < count; i++) {
        Text word = {0};
        text_add_wide(&word, wide_words[i]);
        whole = !word.failed;
        words[i] = (char *)text_string(&word);
    }
    int status = whole ? main(count, words) : EXIT_FAILURE;
    free(words);
    return status;
}

static HANDLE handle_of(int stream) {
    static const DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return GetStdHandle(names[stream]);
}

static bool is_console(int stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

static BOOL WINAPI on_stop(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        return FALSE;
    interrupt();
    CancelIoEx(handle_of(STREAM_INPUT), NULL);
    return TRUE;
}

void streams_start(void (*on_interrupt)(void)) {
    interrupt = on_interrupt;
    SetConsoleCtrlHandler(on_stop, TRUE);
}

int stream_width(int stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!is_console(stream))
        return 0;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 80;
}

bool stream_obeys_escapes(int stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static ptrdiff_t fail_with(int number) {
    errno = number;
    return -1;
}

static ptrdiff_t fail(void) {
    switch (GetLastError()) {
    case ERROR_OPERATION_ABORTED:
        return fail_with(EINTR);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return fail_with(EPIPE);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return fail_with(ENOSPC);
    case ERROR_INVALID_HANDLE:
        return fail_with(EBADF);
    default:
        return fail_with(EIO);
    }
}

// Ctrl-C gives no characters, and Ctrl-Z at the start of a line ends the input.
static ptrdiff_t read_console(char *bytes, size_t capacity) {
    static Text typed;
    static size_t given;
    if (given == typed.length) {
        wchar_t wide[CONSOLE_CHARACTERS];
        DWORD count = 0;
        if (!ReadConsoleW(handle_of(STREAM_INPUT), wide, COUNT_OF(wide) - 1, &count, NULL))
            return fail();
        if (count == 0 || wide[0] == CTRL_Z)
            return count ? 0 : fail_with(EINTR);
        wide[count] = L'\0';
        text_truncate(&typed, given = 0);
        text_add_wide(&typed, wide);
        if (typed.failed)
            return fail_with(ENOMEM);
    }
    size_t count = typed.length - given < capacity ? typed.length - given : capacity;
    memcpy(bytes, text_string(&typed) + given, count);
    given += count;
    return (ptrdiff_t)count;
}

ptrdiff_t stream_read_input(void *bytes, size_t capacity) {
    DWORD got;
    if (is_console(STREAM_INPUT))
        return read_console(bytes, capacity);
    if (ReadFile(handle_of(STREAM_INPUT), bytes, (DWORD)capacity, &got, NULL))
        return got;
    return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF ? 0 : fail();
}

static ptrdiff_t write_console(HANDLE console, const char *bytes, size_t count) {
    wchar_t wide[CONSOLE_CHARACTERS];
    if (count > COUNT_OF(wide)) {
        // A piece must not end inside a character.
        count = COUNT_OF(wide);
        for (int i = 0; i < 3 && (bytes[count] & 0xC0) == 0x80; i++)
            count--;
    }
    DWORD put,
        length = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)count, wide, COUNT_OF(wide));
    return WriteConsoleW(console, wide, length, &put, NULL) ? (ptrdiff_t)count : fail();
}

ptrdiff_t stream_write(int stream, const void *bytes, size_t count) {
    DWORD put;
    if (is_console(stream))
        return write_console(handle_of(stream), bytes, count);
    return WriteFile(handle_of(stream), bytes, (DWORD)count, &put, NULL) ? (ptrdiff_t)put : fail();
}
