// One game of the engine against itself, with branches from it, turned into training samples.
#pragma once

#include "endgame/tables.h"
#include "engine/engine.h"
#include "sample.h"

typedef struct {
    Engine *engine;
    const Rules *rules;
    Tables *tables; // may be NULL if `pieces` is 0
    int pieces;
    uint64_t nodes; // for each move
    float lambda;   // the share of a label that comes from later play
} SelfplayGame;

// Adds to `samples`. False if memory runs out.
bool selfplay_game(const SelfplayGame *setup, Random *random, Samples *samples);
