// The one search: a walk over the games that match a filter, from the highest id down. For
// src/games alone.
#pragma once

#include "games/index.h"
#include "games/names.h"

// The names that a filter asks for; `chosen` is NULL if it asks for none.
typedef struct {
    bool *chosen;
    size_t count;
} ChosenNames;

typedef struct {
    // Of the game that has been reached.
    GameId id;
    uint32_t facts;
    Side side; // the filter's player's
    IndexCursor position;

    Blocks *blocks;
    const GameFilter *filter;
    IndexCursor material;
    ChosenNames player, opponent, event, opening;
} GameScan;

// Within a transaction. Failures go to the blocks.
GameScan scan_start(Blocks *blocks, const GameFilter *filter);
bool scan_next(GameScan *scan);
void scan_free(GameScan *scan);
