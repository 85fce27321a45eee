#include "cli/lines.h"

#include <string.h>

static bool refill(Lines *lines, Error *error) {
    const Source *source = &lines->source;
    lines->unread.bytes = lines->buffer;
    if (!source->read(source->context, lines->buffer, sizeof lines->buffer, &lines->unread.count,
                      error))
        return false;
    lines->ended = lines->unread.count == 0;
    return true;
}

static bool read_line(Lines *lines, Error *error) {
    text_truncate(&lines->line, 0);
    lines->too_long = false;
    lines->number++;
    for (const char *end = NULL; !end && !lines->ended;) {
        Span *unread = &lines->unread;
        if (!unread->count && !refill(lines, error))
            return false;
        end = memchr(unread->bytes, '\n', unread->count);
        size_t length = end ? (size_t)(end - unread->bytes) : unread->count;
        size_t room = LINE_MOST_BYTES - lines->line.length;
        lines->too_long |= length > room;
        text_add_bytes(&lines->line, unread->bytes, length < room ? length : room);
        size_t used = length + (end != NULL);
        *unread = (Span){unread->bytes + used, unread->count - used};
    }
    return text_check(&lines->line, error);
}

bool lines_next(Lines *lines, bool *found, Error *error) {
    *found = false;
    while (!*found && !lines->ended) {
        if (!read_line(lines, error))
            return false;
        *found = strspn(text_string(&lines->line), " \t\r") < lines->line.length;
    }
    return true;
}

void lines_free(Lines *lines) {
    text_free(&lines->line);
}
