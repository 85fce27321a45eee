// What the rules, the tables and proofs say for certain about the root and its moves.
#pragma once

#include "engine/search/worker.h"

// Where the tables hold every move: fills in the result and returns true if the game is won or
// lost. If it is drawn, leaves the search to choose among the moves that keep the draw.
bool exact_answer_from_tables(Search *search, MoveList *root_moves);
typedef struct {
    int low;
    int high;
} ScoreRange;

// The scores that proofs leave possible for a root move.
ScoreRange exact_proved_range(const Search *search, Move move);
// Sets the verdicts of the lines and of the position, and the result's score.
void exact_add_verdicts(const Search *search, SearchResult *result);
// After a search among the drawing moves, adds the losing ones if more lines were asked for.
void exact_add_losing_lines(const Search *search, SearchResult *result);
