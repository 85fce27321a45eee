#include "notation/window.h"

#include <string.h>

static size_t unread_bytes(const Window *window) {
    return window->count - (size_t)(window->next - window->bytes);
}

static void refill(Window *window) {
    window->count = unread_bytes(window);
    window->next = memmove(window->bytes, window->next, window->count);
    Source source = decoder_source(window->decoder);
    while (!window->ended && window->count < WINDOW_SIZE) {
        size_t count = 0;
        if (!source.read(source.context, window->bytes + window->count, WINDOW_SIZE - window->count,
                         &count, &window->failure))
            window->count = count = 0;
        window->count += count;
        window->ended = count == 0;
    }
    window->bytes[window->count] = '\0';
}

bool window_open(Window *window, const Source *raw, Error *error) {
    window->next = window->bytes;
    window->line = 1;
    window->failure.kind = ERROR_NONE;
    window->ended = false;
    window->count = 0;
    if (!(window->decoder = decoder_create(raw, error)))
        return false;
    refill(window);
    return true;
}

void window_close(Window *window) {
    decoder_destroy(window->decoder);
}

void window_advance(Window *window, const char *to) {
    for (; window->next < to; window->next++)
        window->line += *window->next == '\n';
    if (!window->ended && unread_bytes(window) < WINDOW_LOOKAHEAD)
        refill(window);
}

size_t window_bytes_read(const Window *window) {
    size_t decoded = decoder_bytes_read(window->decoder);
    return decoded > unread_bytes(window) ? decoded - unread_bytes(window) : 0;
}
