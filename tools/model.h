// The network in floating point, for training.
#pragma once

#include "engine/network.h"
#include "sample.h"

// What the integer network can hold.
#define MODEL_UNIT_ONE ((float)(NETWORK_PRODUCT_ONE * NETWORK_WEIGHT_ONE))
#define MODEL_PATTERN_ONE (MODEL_UNIT_ONE / NETWORK_PATTERN_STEP)
#define MODEL_MAX_UNIT (NETWORK_UNIT_MAX / MODEL_UNIT_ONE)

typedef struct {
    alignas(64) float weights[NETWORK_UNITS][NETWORK_MAX_WIDTH];
    float biases[NETWORK_UNITS];
    float outputs[NETWORK_OUTPUTS][NETWORK_UNITS];
    float output_biases[NETWORK_OUTPUTS];
} ModelPhase;

typedef struct {
    alignas(64) float inputs[NETWORK_INPUTS * NETWORK_MAX_WIDTH];
    ModelPhase phases[NETWORK_PHASES];
    alignas(64) float patterns[][NETWORK_UNITS];
} ModelWeights;

typedef struct {
    ModelWeights *weights;
    ModelWeights *gradient;
    ModelWeights *mean;     // of the gradient
    ModelWeights *variance; // of the gradient
    int width;
    int pattern_bits;
    int steps;
} Model;

// A model of the network's shape, with every weight zero. Free it even if this fails.
bool model_create(Model *model, const Network *network, Error *error);
void model_free(Model *model);
void model_randomise(Model *model, uint64_t seed);
// Rounds the model into the network, or else copies the network into the model.
void model_convert(Model *model, Network *network, bool rounding);

// Adds the samples' gradient, and returns the sum of their squared errors (backpropagation.c).
double model_learn(Model *model, const Sample *samples, size_t count);
// One step of Adam on the gradient gathered, which it then clears.
void model_step(Model *model, float rate);

static inline float clamp_real(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}
