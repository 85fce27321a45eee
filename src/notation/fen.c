#include "notation/fen.h"

#include "notation/scan.h"

#include <stdlib.h>
#include <string.h>

static char *put_pieces(char *out, Position position, Side side, Notation notation) {
    *out++ = ':';
    *out++ = side_name(side)[0];
    for (Squares pieces = position.pieces[side]; pieces;) {
        int square = squares_pop(&pieces);
        if (squares_have(position.kings, square))
            *out++ = 'K';
        SquareName name = square_name(square, notation);
        *out++ = name.text[0];
        if (name.text[1])
            *out++ = name.text[1];
        if (pieces)
            *out++ = ',';
    }
    return out;
}

static Fen fen_in(Position position, Notation notation) {
    Fen fen = {{side_name(position.turn)[0]}};
    put_pieces(put_pieces(fen.text + 1, position, WHITE, notation), position, BLACK, notation);
    return fen;
}

Fen fen_of(Position position) {
    return fen_in(position, NOTATION_NUMERIC);
}

void fen_format(Text *out, Position position, Notation notation) {
    text_add(out, fen_in(position, notation).text);
}

typedef struct {
    const char *next;
    Notation notation;
    Position position;
    Error *error;
} FenReader;

static bool accept(FenReader *reader, char wanted) {
    reader->next = scan_spaces(reader->next);
    return scan_accept(&reader->next, wanted);
}

static bool expected(const FenReader *reader, const char *what) {
    if (!*reader->next)
        return error_set(reader->error, ERROR_INPUT, "the FEN ends where it needs %s", what);
    return error_set(reader->error, ERROR_INPUT, "the FEN has \"%.*s\" where it needs %s",
                     scan_quotable_length(reader->next), reader->next, what);
}

static bool read_side(FenReader *reader, Side *side) {
    *side = accept(reader, 'w') ? WHITE : BLACK;
    return *side == WHITE || accept(reader, 'b');
}

// `*naming` becomes the notation that the square was written in, for messages.
static bool read_square(FenReader *reader, int *square, Notation *naming) {
    WrittenSquare written;
    const char *end = scan_square(reader->next = scan_spaces(reader->next), &written);
    if (!end)
        return expected(reader, "a square");
    if (scan_peek(end) == 'k')
        return expected(reader, "the K before the square");
    if (is_letter(*end))
        return expected(reader, "a square");
    reader->next = end;
    *naming = written_notation(written, reader->notation);
    return written_square_find(written, reader->notation, square, reader->error);
}

static bool place(FenReader *reader, Side side, bool king, int square, Notation naming) {
    Position *position = &reader->position;
    if (squares_have(position_occupied(*position), square))
        return error_set(reader->error, ERROR_INPUT, "square %s is given twice",
                         square_name(square, naming).text);
    if (!king && squares_have(crowning_row(side), square))
        return error_set(reader->error, ERROR_INPUT, "a %s man cannot stand uncrowned on %s",
                         side_name(side), square_name(square, naming).text);
    position->pieces[side] |= square_set(square);
    position->kings |= king ? square_set(square) : 0;
    return true;
}

static bool read_range(FenReader *reader, Side side) {
    bool king = accept(reader, 'k');
    int first = 0;
    Notation naming = NOTATION_NUMERIC;
    if (!read_square(reader, &first, &naming))
        return false;
    int last = first;
    if (naming == NOTATION_NUMERIC && accept(reader, '-')) {
        if (king)
            accept(reader, 'k');
        if (!read_square(reader, &last, &naming))
            return false;
    }
    if (last < first)
        return error_set(reader->error, ERROR_INPUT, "the range %d-%d runs backward", first + 1,
                         last + 1);
    for (int square = first; square <= last; square++)
        if (!place(reader, side, king, square, naming))
            return false;
    return true;
}

static bool read_pieces(FenReader *reader, Side side) {
    do {
        char next = scan_peek(scan_spaces(reader->next));
        if (!is_digit(next) && !is_letter(next))
            return true;
        if (!read_range(reader, side))
            return false;
    } while (accept(reader, ','));
    char next = scan_peek(reader->next);
    return (!is_digit(next) && !is_letter(next) && next != ';') ||
           expected(reader, "a comma or a colon");
}

static bool has_two_lists_after(const char *text) {
    int lists = 0;
    for (const char *at = *text == ':' ? text : NULL; at; at = strchr(at + 1, ':'))
        lists += at[1] && strchr("WBwb", at[1]);
    return lists == 2;
}

static bool read_fields(FenReader *reader) {
    bool listed[2] = {false, false};
    while (accept(reader, ':')) {
        Side side;
        if (accept(reader, 'h') || accept(reader, 'f')) { // the move counters
            while (is_digit(*reader->next))
                reader->next++;
        } else if (accept(reader, 'c')) {
            reader->next += strspn(reader->next, "0123456789,");
        } else if (!read_side(reader, &side)) {
            return expected(reader, "W or B before a list of pieces");
        } else if (!listed[BLACK] && !listed[WHITE] && has_two_lists_after(reader->next)) {
            return error_set(reader->error, ERROR_INPUT,
                             "the FEN has a second letter for the side to move; keep only the one "
                             "whose turn it is");
        } else if (listed[side]) {
            return error_set(reader->error, ERROR_INPUT, "the FEN lists %s's pieces twice",
                             side_name(side));
        } else if (!(listed[side] = read_pieces(reader, side))) {
            return false;
        }
    }
    return (listed[BLACK] && listed[WHITE]) ||
           expected(reader, "a list for each side, as in B:W21,22,K30:B1,K5");
}

bool fen_parse_as(const char *text, Notation notation, Position *position, Error *error) {
    FenReader reader = {.next = text, .notation = notation, .error = error};
    while (accept(&reader, '>')) // as quoted in an email
        continue;
    if (accept(&reader, '[') &&
        !(accept(&reader, 'f') && accept(&reader, 'e') && accept(&reader, 'n')))
        return expected(&reader, "the tag name FEN");
    accept(&reader, '"');
    if (!read_side(&reader, &reader.position.turn))
        return expected(&reader, "B or W for the side to move, as in B:W21,22,K30:B1,K5");
    if (!read_fields(&reader))
        return false;
    for (const char *ending = ".\"]"; *ending; ending++)
        accept(&reader, *ending);
    if (*(reader.next = scan_spaces(reader.next)))
        return expected(&reader, "a comma or its end");
    if (!position_occupied(reader.position))
        return error_set(error, ERROR_INPUT, "the FEN has no pieces");
    *position = reader.position;
    return true;
}

void fen_format_move_number(Text *out, int ply) {
    if (ply > 1)
        text_format(out, ":H0:F%d", ply / 2 + 1);
}

int fen_move_number(const char *text) {
    enum { LARGEST = 9999 };
    const char *field = strrchr(text, ':');
    long number =
        field && (field = scan_words(scan_spaces(field + 1), "f")) ? strtol(field, NULL, 10) : 1;
    return number >= 1 && number <= LARGEST ? (int)number : 1;
}

const char *fen_counts(const char *text) {
    const char *field = strstr(text, ":C");
    return field ? field + strlen(":C") : NULL;
}

bool fen_parse(const char *text, Position *position, Error *error) {
    return fen_parse_as(text, NOTATION_ALGEBRAIC, position, error);
}
