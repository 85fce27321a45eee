#include "notation/pdn/prose.h"

#include "notation/scan.h"
#include "notation/window.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_SPACES = 8, MOST_ROW_DIGITS = 4 };

static const char *skip_few_spaces(const char *text) {
    for (int i = 0; i < MOST_SPACES && is_space(scan_peek(text)); i++)
        scan_character(&text);
    return text;
}

int numbered_move(const char *text) {
    int number = 0;
    WrittenMove move;
    const char *end = scan_move_number(text, &number);
    end = end ? skip_few_spaces(end) : NULL;
    return end && scan_move(end + (*end == '*'), &move) ? number : 0;
}

bool line_has_numbered_move(const char *text) {
    for (int i = 0; i < WINDOW_LOOKAHEAD - MAX_WORD_BYTES && text[i] && text[i] != '\n'; i++)
        if (numbered_move(text + i))
            return true;
    return false;
}

bool starts_two_moves(const char *text) {
    WrittenMove move;
    const char *end = scan_move(text, &move);
    if (!end)
        return false;
    const char *next = skip_few_spaces(end + (*end == ','));
    return !memchr(end, '\n', (size_t)(next - end)) &&
           (numbered_move(next) || (!starts_time_of_day(next) && scan_move(next, &move)));
}

bool starts_bare_fen(const char *text) {
    return strchr("WB", text[0]) && text[1] == ':' && text[2] && strchr("WB", text[2]);
}

bool starts_signature(const char *text) {
    return scan_words(text, "-- \n");
}

bool starts_time_of_day(const char *text) {
    size_t hours = strspn(text, DIGITS);
    return hours && hours <= 2 && text[hours] == ':' && strspn(text + hours + 1, DIGITS) == 2 &&
           text[hours + 3] == ' ' && is_letter(text[hours + 4]);
}

bool starts_words(const char *text) {
    WrittenMove move;
    int points = 0;
    return *text && !is_digit(*text) && !strchr("[{(*/", *text) && !scan_move(text, &move) &&
           !scan_result(text, &points) && !starts_bare_fen(text) && !starts_signature(text);
}

const char *scan_closing_words(const char *text) {
    static const char *const phrases[] = {
        "black resigns", "white resigns", "resigns", "black wins", "white wins",
        "drawn",         "draw",          "bw",      "ww"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        const char *end = scan_words(text, phrases[i]);
        if (end && !is_letter(scan_peek(end)) && !is_digit(*end))
            return end;
    }
    return NULL;
}

const char *scan_row_number(const char *text, int *number) {
    text += *text == '"';
    size_t digits = strspn(text, DIGITS);
    const char *separator = text + digits + (text[digits] == '.');
    separator += *separator == '"';
    if (!digits || digits > MOST_ROW_DIGITS || !*separator || !strchr(",;\t", *separator))
        return NULL;
    const char *cell = skip_few_spaces(separator + 1);
    WrittenMove move;
    if (!scan_move(cell + (*cell == '"'), &move))
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return separator + 1;
}
