// What there is to say about a game in progress: its moves, its outcome, and its record as a tree.
#pragma once

#include "notation/move_text.h"
#include "play/play_state.h"

typedef struct {
    MoveText move;  // in numbers, with every landing square if it was legal
    bool missed;    // it left a capture unmade or unfinished
    Squares huffed; // the pieces that were then taken off
    Position after;
} PlayedMove;

// `index` is a place in the game's history.
PlayedMove play_move_at(const PlayState *state, size_t index);

typedef struct {
    char text[OUTCOME_SIZE];
} OutcomeText;

// Such as "White wins: Ann resigned", or "" if the game goes on. `names` is by Side, or NULL.
OutcomeText play_outcome(const PlayState *state, const char *const names[2]);

// PDN has no way to write a missed capture, so it becomes a set-up with a comment that tells it
// and the counts as they then stood. `event` is for the tag, and may be NULL. Whether or not this
// fails, the caller frees the tree.
bool play_record(const PlayState *state, const char *event, const char *const names[2],
                 Notation notation, Tree *tree, Error *error);
