#include "model.h"

#include "base/memory.h"

#define SCORE_ONE (SCORE_PER_LOGIT * (1 << NETWORK_OUTPUT_SHIFT))
#define MAX_INPUT 4.0F
#define MAX_WEIGHT ((float)INT8_MAX / NETWORK_WEIGHT_ONE)
// A row could also hold 2, but without it the file compresses by a fifth.
#define MAX_PATTERN (1.49F / MODEL_PATTERN_ONE)
#define MAX_OUTPUT (NETWORK_OUTPUT_MAX * MODEL_UNIT_ONE / SCORE_ONE)

// The patterns are many and each is rare, so they step less often.
enum { PATTERN_BATCHES = 8 };

typedef struct {
    float rate;
    int steps;     // taken so far, this one included
    float epsilon; // a gradient that is usually smaller than this takes smaller steps
    float decay;
} AdamSettings;

static size_t pattern_count(const Model *model) {
    return (size_t)1 << model->pattern_bits;
}

static size_t weights_size(const Model *model) {
    return sizeof(ModelWeights) + pattern_count(model) * sizeof(float[NETWORK_UNITS]);
}

bool model_create(Model *model, const Network *network, Error *error) {
    *model = (Model){.width = network->width, .pattern_bits = network->pattern_bits};
    model->weights = memory_allocate_large(weights_size(model));
    model->gradient = memory_allocate_large(weights_size(model));
    model->mean = memory_allocate_large(weights_size(model));
    model->variance = memory_allocate_large(weights_size(model));
    return (model->weights && model->gradient && model->mean && model->variance) ||
           error_out_of_memory(error);
}

void model_free(Model *model) {
    memory_free_large(model->weights, weights_size(model));
    memory_free_large(model->gradient, weights_size(model));
    memory_free_large(model->mean, weights_size(model));
    memory_free_large(model->variance, weights_size(model));
}

static float spread(Random *random, float size) {
    return size * (float)(2 * random_fraction(random) - 1);
}

void model_randomise(Model *model, uint64_t seed) {
    Random random = {seed};
    int width = model->width;
    for (int i = 0; i < INPUT_MUST_TAKE_MOST * width; i++)
        model->weights->inputs[i] = spread(&random, 0.15F);
    for (int i = 0; i < width; i++)
        model->weights->inputs[INPUT_ALWAYS * width + i] = 0.3F;
    // The phases start alike, so that they learn to read the first layer alike.
    ModelPhase *first = &model->weights->phases[0];
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        for (int i = 0; i < width; i++)
            first->weights[unit][i] = spread(&random, 2 / sqrtf((float)width));
        first->biases[unit] = 0.2F;
        first->outputs[OUTPUT_WINNING][unit] = unit & 1 ? 0.3F : -0.3F;
        first->outputs[OUTPUT_LOSING][unit] = unit & 2 ? 0.3F : -0.3F;
    }
    first->output_biases[OUTPUT_RISK] = first->output_biases[OUTPUT_HOPE] = 3;
    for (int i = 1; i < NETWORK_PHASES; i++)
        model->weights->phases[i] = *first;
}

// Copies a weight to the model or to the network, where `one` stands for 1.0.
#define CONVERT(real, whole, one)                                                                  \
    (rounding ? (void)((whole) = (__typeof__(whole))lrintf((real) * (one)))                        \
              : (void)((real) = (float)(whole) / (one)))

static void convert_phase(ModelPhase *real, NetworkPhase *whole, int width, bool rounding) {
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        for (int i = 0; i < width; i++)
            CONVERT(real->weights[unit][i], whole->weights[network_weight_index(i, unit)],
                    NETWORK_WEIGHT_ONE);
        CONVERT(real->biases[unit], whole->biases[unit], MODEL_UNIT_ONE);
        for (int i = 0; i < NETWORK_OUTPUTS; i++)
            CONVERT(real->outputs[i][unit], whole->outputs[i][unit], SCORE_ONE / MODEL_UNIT_ONE);
    }
    for (int i = 0; i < NETWORK_OUTPUTS; i++)
        CONVERT(real->output_biases[i], whole->output_biases[i], SCORE_ONE);
}

static PatternRow convert_row(float *real, PatternRow row, bool rounding) {
    PatternRow converted = 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        int whole = (int)(row >> pattern_weight_shift(unit) & 3) - PATTERN_WEIGHT_ZERO;
        CONVERT(real[unit], whole, MODEL_PATTERN_ONE);
        converted |= (PatternRow)(whole + PATTERN_WEIGHT_ZERO) << pattern_weight_shift(unit);
    }
    return converted;
}

void model_convert(Model *model, Network *network, bool rounding) {
    ModelWeights *weights = model->weights;
    for (int i = 0; i < NETWORK_INPUTS * model->width; i++)
        CONVERT(weights->inputs[i], network->inputs[i], NETWORK_SUM_ONE);
    for (int i = 0; i < NETWORK_PHASES; i++)
        convert_phase(&weights->phases[i], &network->phases[i], model->width, rounding);
    for (size_t i = 0; i < pattern_count(model); i++)
        network->patterns[i] = convert_row(weights->patterns[i], network->patterns[i], rounding);
}

// `values` is part of the model's weights; the other three sets match it place for place.
static void step_values(Model *model, float *values, size_t count, AdamSettings adam, float limit) {
    ptrdiff_t offset = values - (float *)model->weights;
    float *restrict gradient = (float *)model->gradient + offset;
    float *restrict mean = (float *)model->mean + offset;
    float *restrict variance = (float *)model->variance + offset;
    float warmed_rate = adam.rate * sqrtf(1 - powf(0.999F, (float)adam.steps));
    for (size_t i = 0; i < count; i++) {
        mean[i] += 0.1F * (gradient[i] - mean[i]);
        variance[i] += 0.001F * (gradient[i] * gradient[i] - variance[i]);
        float change = mean[i] / (sqrtf(variance[i]) + adam.epsilon) + adam.decay * values[i];
        values[i] = clamp_real(values[i] - warmed_rate * change, -limit, limit);
        gradient[i] = 0;
    }
}

void model_step(Model *model, float rate) {
    AdamSettings adam = {rate, ++model->steps, 1e-6F, 0.01F};
    size_t width = (size_t)model->width;
    step_values(model, model->weights->inputs, NETWORK_INPUTS * width, adam, MAX_INPUT);
    for (int i = 0; i < NETWORK_PHASES; i++) {
        ModelPhase *phase = &model->weights->phases[i];
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            step_values(model, phase->weights[unit], width, adam, MAX_WEIGHT);
        step_values(model, phase->biases, NETWORK_UNITS, adam, MAX_OUTPUT);
        for (int k = 0; k < NETWORK_OUTPUTS; k++)
            step_values(model, phase->outputs[k], NETWORK_UNITS, adam, MAX_OUTPUT);
        step_values(model, phase->output_biases, NETWORK_OUTPUTS, adam, MAX_OUTPUT);
    }
    if (model->steps % PATTERN_BATCHES == 0)
        step_values(model, (float *)model->weights->patterns, pattern_count(model) * NETWORK_UNITS,
                    (AdamSettings){2 * rate, model->steps / PATTERN_BATCHES, 0.001F, 0.05F},
                    MAX_PATTERN);
}
