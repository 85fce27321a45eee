// The graph of positions inside the engine's opening book, for the code that reads or grows one.
#pragma once

#include "engine/engine.h"
#include "engine/opening_book.h"
#include "rules/position_map.h"

enum { NO_ENTRY = -1 };

typedef struct {
    uint64_t nodes; // searched in each position
    int margin;     // a move this close to the best is playable
    int ply_cost;   // the loss of score that delays a line's growth as much as one more ply does
} OpeningSettings;

typedef struct {
    Move move;
    bool bounded; // it fell outside the margin, so `searched` is only the most that it is worth
    int searched; // the search's score
    int child;    // this and `value` are set by `opening_book_back_up`
    int value;
} OpeningBranch;

typedef struct {
    Position position;
    int value;
    bool backed_up;
    int count; // of its branches: one for every legal move
    size_t first_branch;
} OpeningEntry;

struct OpeningBook {
    const Rules *rules;
    OpeningSettings settings;
    ARRAY(OpeningEntry) entries;
    ARRAY(OpeningBranch) branches;
    PositionMap indices; // of the entries
    ARRAY(int) order;    // every entry, each after its children
    bool is_compact;     // the form of its file
};

static inline OpeningBranch *opening_branches(const OpeningBook *book, const OpeningEntry *entry) {
    return book->branches.items + entry->first_branch;
}

OpeningBook *opening_book_create(const Rules *rules, OpeningSettings settings, Error *error);
// Without kings no position can recur, so the book has no cycles.
bool opening_book_can_hold(const Rules *rules, Position position);
int opening_book_find(const OpeningBook *book, Position position);
// The position must be new and fit to hold. `playable` has at least one move.
bool opening_book_add(OpeningBook *book, Position position, const OpeningMoves *playable,
                      Error *error);
// Gives every move its minimax value. Call it after adding.
void opening_book_back_up(OpeningBook *book);
void opening_book_format(const OpeningBook *book, Text *out);
// Leaves out any position that the book's moves do not reach from the start.
void opening_book_format_compact(const OpeningBook *book, Text *out);

// Both forms of file start with a line whose first word, `form`, tells them apart (opening_text.c).
void opening_header_format(const OpeningBook *book, const char *form, Text *out);
bool opening_header_suits(const char *text, const Rules *rules);
// An empty book with that line's settings.
OpeningBook *opening_book_begin(const char *text, const char *form, const Rules *rules,
                                const Rules **grown_for, Error *error);
// Checks and adds a position from a file, whose rules may have the other side move first.
bool opening_book_add_read(OpeningBook *book, const Rules *grown_for, Position position,
                           OpeningMoves *playable, Error *error);

// Drop-out expansion: searches and adds the positions that are reached with the least loss of score
// by both sides, each ply counting as a small loss too. Adds at most `most`, whatever the number of
// engines, and says how many: 0 when there are no more. If cancelled, it adds none.
bool opening_book_grow(OpeningBook *book, Engine *const *engines, int engine_count, int most,
                       const Progress *progress, int *added, Error *error);
