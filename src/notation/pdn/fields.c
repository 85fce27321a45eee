#include "notation/pdn/fields.h"

#include "notation/pdn.h"
#include "notation/scan.h"

#include <string.h>

enum { MAX_NAME_BYTES = 255, MAX_BLANKS = 200 };

static const char *skip_blanks(const char *text) {
    for (int i = 0; i < MAX_BLANKS && *text != '\n' && is_space(scan_peek(text)); i++)
        scan_character(&text);
    return text;
}

static const char *name_end(const char *name) {
    const char *end = name;
    while (end - name < MAX_NAME_BYTES &&
           (is_letter(*end) || is_digit(*end) || *end == '_' || *end == '-'))
        end++;
    return end;
}

bool starts_tag(const char *text) {
    if (*text != '[')
        return false;
    const char *name = skip_blanks(text + 1);
    char following = scan_peek(name_end(name));
    return is_letter(*name) && (is_space(following) || following == '"' || following == ']');
}

bool has_quoted_value(const char *tag) {
    return scan_peek(skip_blanks(name_end(skip_blanks(tag + 1)))) == '"';
}

// Moves on to `end`, keeping the text. A little over the limit is kept, so that it shows.
static void keep(Window *window, const char *end, Text *out) {
    if (out->length <= PDN_MAX_TEXT_BYTES + MAX_NAME_BYTES + 1)
        text_add_bytes(out, window->next, (size_t)(end - window->next));
    window_advance(window, end);
}

// A quote inside a value is often left unescaped, so it closes the value only where a tag can end.
static bool ends_value(const char *after_quote) {
    const char *next = skip_blanks(after_quote);
    int number = 0;
    return !*next || strchr("]\n", *next) || starts_tag(next) ||
           (scan_move_number(next, &number) && number == 1 && next != after_quote);
}

// Whether a value that is open at the end of a line was wrapped, rather than left unclosed.
static bool value_goes_on(const char *next_line) {
    const char *stop = next_line + strcspn(next_line, "\"[{\n");
    return stop[0] == '"' && stop[1] == ']';
}

static void trim_end(Text *out, const char *characters) {
    while (out->length && out->data[out->length - 1] &&
           strchr(characters, out->data[out->length - 1]))
        text_truncate(out, out->length - 1);
}

static void skip_quote_marks(Window *window, bool quoted) {
    while (quoted && *window->next == '>')
        window_advance(window, window->next + 1 + (window->next[1] == ' '));
}

static void read_quoted_value(Window *window, bool curled, bool quoted, Text *out) {
    while (*window->next && (*window->next != '\n' || value_goes_on(window->next + 1))) {
        const char *end = window->next;
        bool quote = scan_character(&end) == '"' && (curled || *window->next == '"');
        if (quote && ends_value(end)) {
            window_advance(window, skip_blanks(end));
            return;
        }
        if (*window->next == '\n') {
            text_add_char(out, ' ');
            window_advance(window, end);
            skip_quote_marks(window, quoted);
        } else if (*window->next == '\\' && (*end == '"' || *end == '\\')) {
            window_advance(window, end);
            keep(window, window->next + 1, out);
        } else {
            keep(window, end, out);
        }
    }
    trim_end(out, "] \t");
}

void read_tag(Window *window, bool quoted, Text *out) {
    window_advance(window, skip_blanks(window->next + 1));
    keep(window, name_end(window->next), out);
    text_add_char(out, '\0');
    window_advance(window, skip_blanks(window->next));
    const char *value = window->next;
    if (scan_accept(&value, '"')) {
        bool curled = *window->next != '"';
        window_advance(window, value);
        read_quoted_value(window, curled, quoted, out);
    } else {
        while (*window->next && !strchr("]\n", *window->next))
            keep(window, window->next + 1, out);
        trim_end(out, "\" \t");
    }
    window_advance(window, window->next + (*window->next == ']'));
}

bool is_tag_in_comment(const char *line) {
    line += strspn(line, " ");
    return starts_tag(line) && has_quoted_value(line);
}

// An unclosed comment must not swallow the games after it.
static bool starts_next_game(const char *line) {
    if (*line == ' ' || !is_tag_in_comment(line))
        return false;
    for (int i = 0; i < WINDOW_LOOKAHEAD - 1 && line[i] && line[i] != '{'; i++)
        if (line[i] == '}')
            return false;
    return true;
}

bool read_comment(Window *window, bool quoted, Text *out) {
    window_advance(window, window->next + 1);
    while (*window->next && *window->next != '}') {
        if (*window->next != '\n') {
            keep(window, window->next + strcspn(window->next, "}\n"), out);
            continue;
        }
        keep(window, window->next + 1, out);
        skip_quote_marks(window, quoted);
        if (starts_next_game(window->next))
            return false;
        if (*window->next == ' ' && is_tag_in_comment(window->next))
            window_advance(window, window->next + 1);
    }
    bool closed = *window->next == '}';
    window_advance(window, window->next + closed);
    return closed;
}
