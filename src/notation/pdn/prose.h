// Tells the words around a game, as in an email, from the game.
#pragma once

#include <stdbool.h>

// The number of the move that starts the text, as in "12. 11-15", or 0.
int numbered_move(const char *text);
bool line_has_numbered_move(const char *text);
// Whether the text starts with a move and its reply, on one line.
bool starts_two_moves(const char *text);
bool starts_bare_fen(const char *text);
// An email's signature starts with a line of two dashes and a space.
bool starts_signature(const char *text);
// "10:15" could be a capture, but no game starts with one that is written so and has words after
// it.
bool starts_time_of_day(const char *text);
// Whether the text starts with nothing that could be part of a game, or end one.
bool starts_words(const char *text);
// The end of words on how a game ended, such as "Black resigns" or the book's "BW"; or NULL.
const char *scan_closing_words(const char *text);
// The end of the number in a score sheet's row, as in "12,11-15,22-18"; or NULL.
const char *scan_row_number(const char *text, int *number);
