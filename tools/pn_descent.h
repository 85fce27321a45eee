// Training samples for the prover's network, by fitted value iteration. A descent walks down one
// line of a likely proof. On the way back, each position gets the values that its children give it.
#pragma once

#include "endgame/tables.h"
#include "engine/kernels/kernel.h"
#include "pn_model.h"

typedef struct {
    Accumulator accumulator;
    PnAccumulator pn_accumulator;
    const Kernel *kernel;
    const Network *network;
    const PnNetwork *pn_network;
    Tables *tables;
    int pieces; // the most that the tables settle
    Side attacker;
    Random random;
    PnSample *samples; // a ring
    size_t most_samples;
    size_t sample_count; // ever
} PnDescent;

void pn_descend(PnDescent *descent, Position root);
