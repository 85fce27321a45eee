// Decides whether a position is a puzzle, and if so solves, tags and grades it.
#pragma once

#include "puzzles/puzzle.h"

// All zero lets every puzzle through.
typedef struct {
    bool by_goal;
    Goal goal;
    unsigned grades; // bit n is grade n
    Terms terms;     // any of them
} PuzzleFilter;

bool puzzle_filter_passes(const PuzzleFilter *filter, const PuzzleLabel *label);

// Two quick searches sift out most positions. The last, within `limits`, must agree with them.
bool puzzle_generate(Engine *engine, const Rules *rules, Position position,
                     const SearchRequest *limits, const PuzzleFilter *filter, Puzzle *puzzle);
// From how far ahead a player must look before `move` stands out among `legal`.
int puzzle_grade(Engine *engine, const Game *game, const MoveList *legal, Move move);
