// The network in floating point, for training.
#pragma once

#include "engine/network.h"
#include "sample.h"

typedef struct {
    alignas(64) float weights[NETWORK_UNITS][NETWORK_MAX_WIDTH];
    float biases[NETWORK_UNITS];
    float outputs[NETWORK_UNITS];
    float output_bias[NETWORK_UNITS]; // only the first is used; the rest keep the alignment
} ModelPhase;

// Gradients and the optimiser's averages have this shape too.
typedef struct {
    alignas(64) float inputs[NETWORK_INPUTS * NETWORK_MAX_WIDTH];
    ModelPhase phases[NETWORK_PHASES];
} Weights;

// The first layer as one side sees a position.
typedef struct {
    int count;
    int inputs[SQUARE_COUNT + 3];
    alignas(64) float sums[NETWORK_MAX_WIDTH]; // clamped to 0..1
} View;

typedef struct {
    Weights weights;
    Weights gradient;
    Weights mean;     // of the gradient
    Weights variance; // of the gradient
    // For the sample in hand.
    View views[2];
    float products[NETWORK_MAX_WIDTH];
    float product_slopes[NETWORK_MAX_WIDTH];
    float sum_slopes[NETWORK_MAX_WIDTH];
    int width;
    int steps;
} Model;

// The model must be zero.
void model_randomise(Model *model, int width, uint64_t seed);
void model_from_network(Model *model, const Network *network);
// `network` must have the model's width.
void model_quantise(const Model *model, Network *network);

// Adds the sample's gradient, and returns its squared error.
float model_learn(Model *model, Sample sample);
// One step of Adam on the gradient gathered, which it then clears.
void model_step(Model *model, float rate);
