#include "cli/console.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/ioctl.h>
#endif

enum { MOST_AT_ONCE = 1 << 30, STATUS_INTERRUPTED = 130 };

static atomic_bool interrupted;
static atomic_bool output_closed;

static void on_interrupt(int number) {
    if (atomic_exchange(&interrupted, true))
        _Exit(STATUS_INTERRUPTED);
#ifdef _WIN32
    signal(number, on_interrupt);
#else
    // Whoever kills us will not ask twice, so work that does not listen gets a deadline.
    if (number == SIGTERM)
        alarm(3);
#endif
}

#ifdef _WIN32
void console_start(void) {
    _setmode(STDIN_FILENO, _O_BINARY);
    _setmode(STDOUT_FILENO, _O_BINARY);
    signal(SIGINT, on_interrupt);
}

int console_width(int stream) {
    return isatty(stream) ? 80 : 0;
}
#else
static void on_failed_write(int number) {
    (void)number;
}

void console_start(void) {
    // Without SA_RESTART, so that Ctrl-C ends a wait for input.
    struct sigaction stop = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    // The write reports these. They are caught, not ignored, so that our children start as usual.
    struct sigaction carry_on = {.sa_handler = on_failed_write, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &carry_on, NULL);
    sigaction(SIGXFSZ, &carry_on, NULL);
}

int console_width(int stream) {
    struct winsize size;
    if (!isatty(stream))
        return 0;
    return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}
#endif

bool console_interrupted(void) {
    return atomic_load_explicit(&interrupted, memory_order_relaxed);
}

void console_forget_interrupt(void) {
    interrupted = false;
}

static bool terminal_is_dumb(void) {
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") == 0;
}

bool console_input_is_terminal(void) {
    return isatty(STDIN_FILENO);
}

bool console_errors_are_terminal(void) {
    return isatty(STDERR_FILENO) && !terminal_is_dumb();
}

Style console_style(void) {
    const char *no_colour = getenv("NO_COLOR");
    bool terminal = isatty(STDOUT_FILENO);
    return (Style){.terminal = terminal,
                   .colour = terminal && !terminal_is_dumb() && !(no_colour && *no_colour),
                   .width = console_width(STDOUT_FILENO)};
}

static unsigned at_once(size_t count) {
    return count < MOST_AT_ONCE ? (unsigned)count : MOST_AT_ONCE;
}

static bool read_input(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    (void)context;
    while (!console_interrupted()) {
        ssize_t got = read(STDIN_FILENO, bytes, at_once(capacity));
        if (got >= 0) {
            *count = (size_t)got;
            return true;
        }
        if (errno != EINTR)
            return error_from_errno(error, "cannot read standard input");
    }
    return error_set(error, ERROR_CANCELLED, "interrupted");
}

Source console_input(void) {
    return (Source){.read = read_input, .name = "standard input"};
}

static bool write_all(int stream, const char *bytes, size_t count) {
    while (count) {
        ssize_t written = write(stream, bytes, at_once(count));
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
        }
    }
    return true;
}

static bool write_output(void *context, const void *bytes, size_t count, Error *error) {
    (void)context;
    if (write_all(STDOUT_FILENO, bytes, count))
        return true;
    if (errno != EPIPE)
        return error_from_errno(error, "cannot write to standard output");
    output_closed = true;
    return error_set(error, ERROR_CANCELLED, "standard output was closed");
}

Sink console_output(void) {
    return (Sink){.write = write_output};
}

bool console_output_closed(void) {
    return output_closed;
}

void console_write_errors(const char *bytes, size_t count) {
    write_all(STDERR_FILENO, bytes, count);
}
