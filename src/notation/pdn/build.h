// Plays a game's tokens into a tree.
#pragma once

#include "notation/pdn/game_type.h"

// Where and why a game could not be read.
typedef struct {
    size_t token; // how far it got
    size_t line;
    int ply; // of the move concerned, or UNNUMBERED
    bool in_variation;
    bool not_legal; // the text is sound, but the rules do not allow it
    Error error;
} BuildFailure;

// On success the caller frees the tree.
bool tree_build(const GameText *game, Reading reading, Tree *tree, BuildFailure *failure);
