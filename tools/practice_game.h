// One game of the engine against itself, turned into labelled samples.
#pragma once

#include "engine/engine.h"
#include "sample.h"

enum { MAX_PRACTICE_PLIES = 200 };

typedef struct {
    Engine *engine;
    const Rules *rules;
    uint64_t nodes;  // for each move
    float foresight; // how much of a label comes from the next position's rather than its own score
} Practice;

// Fills `samples`, which holds MAX_PRACTICE_PLIES, and returns how many there are.
int practice_game(const Practice *practice, Random *random, Sample *samples);
