#include "notation/diagram.h"

#define PLAIN "\033[0m"
#define ON_LIGHT "\033[48;5;187m"
#define ON_DARK "\033[48;5;65m"
#define ON_HIGHLIGHT "\033[48;5;136m"
#define IN_LABEL "\033[38;5;253m"
#define AS_BLACK "\033[1;38;5;231;48;5;16m"
#define AS_WHITE "\033[1;38;5;16;48;5;231m"

static int square_shown_at(int row, int column, DiagramStyle style) {
    if (style.notation == NOTATION_JAMAICAN)
        column = 7 - column;
    return style.flipped ? square_at(7 - row, 7 - column) : square_at(row, column);
}

static char piece_letter(Position position, int square) {
    bool king = squares_have(position.kings, square);
    if (squares_have(position.pieces[BLACK], square))
        return king ? 'B' : 'b';
    if (squares_have(position.pieces[WHITE], square))
        return king ? 'W' : 'w';
    return ' ';
}

static void add_plain_row(Text *out, Position position, int row, DiagramStyle style) {
    for (int column = 0; column < 8; column++) {
        int square = square_shown_at(row, column, style);
        if (square == NO_SQUARE) {
            text_add(out, "|     ");
            continue;
        }
        bool lit = squares_have(style.highlighted, square);
        text_format(out, "|%2s%c%c%c", square_name(square, style.notation).text, lit ? '[' : ' ',
                    piece_letter(position, square), lit ? ']' : ' ');
    }
    text_add(out, "|\n");
}

static void add_rule(Text *out) {
    for (int column = 0; column < 8; column++)
        text_add(out, "+-----");
    text_add(out, "+\n");
}

// A square in colour is two lines high: its name, then its piece.
static void add_coloured_line(Text *out, Position position, int row, bool names,
                              DiagramStyle style) {
    for (int column = 0; column < 8; column++) {
        int square = square_shown_at(row, column, style);
        if (square == NO_SQUARE) {
            text_add(out, ON_LIGHT "     ");
            continue;
        }
        const char *ground = squares_have(style.highlighted, square) ? ON_HIGHLIGHT : ON_DARK;
        if (names)
            text_format(out, "%s" IN_LABEL "%-5s", ground,
                        square_name(square, style.notation).text);
        else if (squares_have(position_occupied(position), square))
            text_format(out, "%s %s%s" PLAIN "%s ", ground,
                        squares_have(position.pieces[BLACK], square) ? AS_BLACK : AS_WHITE,
                        squares_have(position.kings, square) ? "(K)" : "( )", ground);
        else
            text_format(out, "%s     ", ground);
    }
    text_add(out, PLAIN "\n");
}

void diagram_format(Text *out, Position position, DiagramStyle style) {
    for (int row = 0; row < 8; row++) {
        if (style.colour) {
            add_coloured_line(out, position, row, true, style);
            add_coloured_line(out, position, row, false, style);
        } else {
            add_rule(out);
            add_plain_row(out, position, row, style);
        }
    }
    if (!style.colour)
        add_rule(out);
    text_format(out, "%s to move%s\n", side_name(position.turn),
                style.colour ? "" : " (b and w are men, B and W kings)");
}
