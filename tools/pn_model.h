// The prover's network in floating point, and its training by Adam.
#pragma once

#include "proof/search/pn_network.h"

#include <stdalign.h>

enum { PN_SAMPLE_MOVES = 4 };

typedef struct {
    PnInputs inputs;
    Position position;
    Side attacker;
    float chance;       // that the attacker wins
    float doublings[2]; // by PN_WIN_SIZE and PN_HOLD_SIZE
    // The mover's best moves, by their places among `moves_generate_steps`, and each one's share.
    uint8_t moves[PN_SAMPLE_MOVES];
    float shares[PN_SAMPLE_MOVES];
} PnSample;

typedef struct {
    double size;   // mean error, in doublings
    double odds;   // mean square error of the chance
    double policy; // cross-entropy, in bits
} PnLoss;

typedef PN_WEIGHTS(float) PnFloats;

typedef struct {
    alignas(64) PnFloats weights;
    PnFloats slopes; // summed since the last step
    PnFloats means;
    PnFloats squares;
    int steps;
} PnModel;

void pn_model_randomise(PnModel *model, Random *random);
void pn_model_load(PnModel *model, const PnNetwork *network);
void pn_model_round(const PnModel *model, PnNetwork *network);
// Adds the sample's slopes, and its share of the loss.
void pn_model_learn(PnModel *model, const PnSample *sample, PnLoss *loss);
void pn_model_step(PnModel *model, float rate);
