#include "cli/streams.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static void (*interrupt)(void);

static void on_stop(int number) {
    interrupt();
    // Whoever kills us will not ask twice, so work that does not listen gets a deadline.
    if (number == SIGTERM)
        alarm(3);
}

static void on_failed_write(int number) {
    (void)number;
}

void streams_start(void (*on_interrupt)(void)) {
    interrupt = on_interrupt;
    // Without SA_RESTART, so that Ctrl-C ends a wait for input.
    struct sigaction stop = {.sa_handler = on_stop};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    // The write reports these. They are caught, not ignored, so that our children start as usual.
    struct sigaction carry_on = {.sa_handler = on_failed_write, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &carry_on, NULL);
    sigaction(SIGXFSZ, &carry_on, NULL);
}

int stream_width(int stream) {
    struct winsize size;
    if (!isatty(stream))
        return 0;
    return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

bool stream_obeys_escapes(int stream) {
    const char *kind = getenv("TERM");
    return isatty(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

ptrdiff_t stream_read_input(void *bytes, size_t capacity) {
    return read(STREAM_INPUT, bytes, capacity);
}

ptrdiff_t stream_write(int stream, const void *bytes, size_t count) {
    return write(stream, bytes, count);
}
