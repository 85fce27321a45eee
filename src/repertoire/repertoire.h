// A repertoire: what one side means to play, and the replies that it is ready for. It is made from
// the user's own charts, and goes by position, so a line counts by any order of moves.
#pragma once

#include "book/book.h"
#include "rules/position_map.h"

// The tag by which a chart says whose moves it holds: "black" or "white".
#define REPERTOIRE_TAG "Repertoire"

typedef struct {
    Position position;
    const BookChart *chart; // this and `node` are the first place that has it
    int node;
    MoveLine moves; // from all the places that have it
    bool any_move;  // a lone '?' stands for every move
    bool judged;    // a row ends here with a verdict
} RepertoirePosition;

typedef struct {
    const Rules *rules;
    Side side;
    ARRAY(RepertoirePosition) positions; // in the order of the charts
    PositionMap index;                   // into `positions`
} Repertoire;

// False if the chart names no side.
bool repertoire_side_of(const Tree *chart, Side *side);
// Whether the chart has the repertoire's rules, and is not for the other side.
bool repertoire_takes(const Repertoire *repertoire, const Tree *chart);

// From those of the book's charts that it takes. A move of `side` that is marked ? or ?? is a
// warning, so it is left out with all that follows it. The book must outlive the repertoire.
// Whether or not this fails, `repertoire_free` ends it.
bool repertoire_build(Repertoire *repertoire, const Book *book, const Rules *rules, Side side,
                      Error *error);
void repertoire_free(Repertoire *repertoire);

// NULL if no line reaches the position.
const RepertoirePosition *repertoire_find(const Repertoire *repertoire, Position position);

// Adds the game's moves to a chart, from the first of its positions that the chart has. A chart
// with no moves takes the game's start and rules. Gives the node of the line's end, or NO_NODE if
// the chart has none of them or memory ran out.
int repertoire_add_line(Tree *chart, const Game *game);
