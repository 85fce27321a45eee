// What the rules and the tables say for certain about the root and its moves.
#pragma once

#include "engine/search/worker.h"

// Where the tables hold every move: fills in the result and returns true if the game is won or
// lost. If it is drawn, leaves the search to choose among the moves that keep the draw.
bool exact_answer_from_tables(Search *search, MoveList *root_moves);
// Sets the verdicts of the lines and of the position, and the result's score.
void exact_add_verdicts(const Search *search, SearchResult *result);
// After a search among the drawing moves, adds the losing ones if more lines were asked for.
void exact_add_losing_lines(const Search *search, SearchResult *result);
