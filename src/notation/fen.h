// Positions as text: "B:W21,22,K30:B1,K5".
#pragma once

#include "notation/square_name.h"

enum { FEN_SIZE = 136 };

// A value, so that `fen_of(position).text` can be passed straight to a function.
typedef struct {
    char text[FEN_SIZE];
} Fen;

// In numbers, White's list first, ascending, with no ranges.
Fen fen_of(Position position);
// The same order, in any notation.
void fen_format(Text *out, Position position, Notation notation);

// The number of the next move, as in ":F19"; 1 if the FEN gives none.
int fen_move_number(const char *text);

// The field that gives that number, for a game that starts at this ply; nothing if it is 1.
void fen_format_move_number(Text *out, int ply);

// What follows ":C", a field of our own for tree/carried_counts.h; NULL if the FEN has none.
const char *fen_counts(const char *text);

// Reads numbers, ranges and algebraic names, the lists in either order, spaces, either case, and an
// ending of "." or ":H0:F1". It also takes a whole tag: [FEN "..."].
bool fen_parse(const char *text, Position *position, Error *error);
// The same, with files and ranks read as `notation` has them.
bool fen_parse_as(const char *text, Notation notation, Position *position, Error *error);
