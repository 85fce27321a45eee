// What the parts of src/games share.
#pragma once

#include "games/blocks.h"
#include "games/saved.h"

struct Collection {
    Blocks blocks;
    const Progress *progress;
    SavedLinks saved;
    Error unwritable; // why the saved games could be added only in memory
    Text opening;     // of the game last loaded
    Text title;
};

// Begins a transaction that writes.
bool collection_begin(Collection *collection, Error *error);
// Ends one that has only read, and reports its failure.
bool collection_end_reading(Collection *collection, Error *error);
bool refuse_missing_game(GameId id, Error *error);
