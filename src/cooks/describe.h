// Cooks as JSON, in words, and as a tree for a chart or PDN.
#pragma once

#include "cooks/finder.h"

// Where the cooks start from, and how they are to be written.
typedef struct {
    const Game *game;
    const Book *book; // to say where a cook leaves it
    Notation notation;
    int width; // of the terminal, or 0
    int level; // of the opponent
} CookStyle;

// These two add fields to the JSON object under way.
void analysis_json(Text *out, const CookStyle *style, const MoveAnalysis *analysis);
void cook_json(Text *out, const CookStyle *style, const Cook *cook);

// Adds the numbered moves from the cook's start, with the only-moves starred. If `continued`,
// they follow the moves that lead there.
void cook_line_format(Text *out, const CookStyle *style, const Cook *cook, bool continued);
// Adds a sentence on which of the moves are safe.
void analysis_safe_format(Text *out, const CookStyle *style, const MoveAnalysis *analysis);
// Adds what the trap's move allows, such as "allows a shot: ...".
void trap_format(Text *out, const Rules *rules, Notation notation, const Trap *trap);
// Adds that as a sentence, with how often the move is played.
void trap_note_format(Text *out, const CookStyle *style, const Trap *trap);
// Adds a sentence on why a whole search found nothing, or was not needed in a finished game.
void cooks_none_format(Text *out, const CookStyle *style, const CookFinder *finder);
// Adds a sentence if the defence had to mend a reply of the line that was given.
void defence_mend_format(Text *out, const CookStyle *style, const CookFinder *finder);

// These add whole lines: how easily the side to move goes wrong at the start; and a cook, with its
// place in the list, or 0 for the defence.
void danger_report(Text *out, const CookStyle *style, const MoveAnalysis *analysis);
void cook_report(Text *out, const CookStyle *style, const Cook *cook, int number);

static inline int percent_of(double chance) {
    return (int)(100 * chance + 0.5);
}

// Adds a row for the cook and one for each trap, from the node at which the style's game stands.
void cook_add_rows(Tree *tree, int root, const CookStyle *style, const Cook *cook,
                   const char *name);
// A chart with a row for each cook and each trap. Whether or not this fails, `tree_free` ends it.
bool cooks_to_tree(Tree *tree, const CookStyle *style, const CookFinder *finder, Error *error);
