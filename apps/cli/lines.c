#include "cli/lines.h"

#include "base/utf8.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF };

static bool is_plain(Span span) {
    for (size_t at = 0, length; at < span.count; at += length) {
        uint32_t character = 0;
        length = utf8_decode(span.bytes + at, span.count - at, &character);
        bool lone_return = character == '\r' && at + 1 < span.count && span.bytes[at + 1] != '\n';
        if (!length || character == 0 || character == BYTE_ORDER_MARK || lone_return)
            return false;
    }
    return true;
}

static bool replay(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    Lines *lines = context;
    Source from = lines->first.count ? source_from_span(&lines->first, "") : lines->source;
    return from.read(from.context, bytes, capacity, count, error);
}

static bool read_buffer(Lines *lines, Error *error) {
    Source source = lines->decoder ? decoder_source(lines->decoder) : lines->source;
    lines->unread.bytes = lines->buffer;
    if (!source.read(source.context, lines->buffer, sizeof lines->buffer, &lines->unread.count,
                     error))
        return false;
    lines->ended = lines->unread.count == 0;
    return true;
}

// A decoder reads far ahead, which would stall a script that waits for each answer. Such a script
// writes plain UTF-8, so that is left alone.
static bool refill(Lines *lines, Error *error) {
    bool at_start = !lines->unread.bytes;
    if (!read_buffer(lines, error))
        return false;
    if (!at_start || !lines->any_encoding || is_plain(lines->unread))
        return true;
    lines->first = lines->unread;
    lines->replay = (Source){.read = replay, .context = lines, .name = lines->source.name};
    lines->decoder = decoder_create(&lines->replay, error);
    return lines->decoder && read_buffer(lines, error);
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
    if (lines->line.length && lines->line.data[lines->line.length - 1] == '\r')
        text_truncate(&lines->line, lines->line.length - 1);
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
    decoder_destroy(lines->decoder);
}
