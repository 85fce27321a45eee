// Runs a sample forward through the model, and its error back into the gradient.
#include "model.h"

#include <string.h>

// Compilers do not vectorise these short loops well by themselves.
typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Wholes __attribute__((vector_size(32)));
enum { LANES = 8, TILE = 8, PREFETCH_AHEAD = 4 };
#define FLOATS(pointer) (*(Floats *)(pointer))

ALWAYS_INLINE void add_scaled(float *to, const float *from, float scale, int count) {
#pragma GCC unroll 16
    for (int i = 0; i < count; i += LANES)
        FLOATS(to + i) += FLOATS(from + i) * scale;
}

ALWAYS_INLINE float dot(const float *first, const float *second, int count) {
    Floats sums = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i += LANES)
        sums += FLOATS(first + i) * FLOATS(second + i);
    sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
    sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 2, 3, 0, 1);
    return sums[0] + sums[1];
}

// Zeroes the slope of each value that was clamped to 0 or `top`.
ALWAYS_INLINE void mask_clamped(float *deltas, const float *values, float top, int count) {
    for (int i = 0; i < count; i += LANES) {
        Wholes inside = FLOATS(values + i) * (top - FLOATS(values + i)) > 0;
        FLOATS(deltas + i) = (Floats)((Wholes)FLOATS(deltas + i) & inside);
    }
}

// The first layer as one side sees a position.
typedef struct {
    int count;
    int inputs[SQUARE_COUNT + 3];
    alignas(64) float sums[NETWORK_MAX_WIDTH]; // clamped to 0..1
} Perspective;

// The first layer as Black sees `position`.
ALWAYS_INLINE void perspective_forward(Perspective *view, const Model *model, int width,
                                       const Rules *rules, Position position, float *products) {
    view->count = 0;
    for (Squares pieces = position_occupied(position); pieces;)
        view->inputs[view->count++] = network_input(position, squares_pop(&pieces));
    view->count += network_rules_inputs(rules, view->inputs + view->count);
    for (int start = 0; start < width; start += TILE * LANES) {
        Floats tile[TILE] = {0};
        for (int k = 0; k < view->count; k++)
            add_scaled((float *)tile, model->weights->inputs + view->inputs[k] * width + start, 1,
                       TILE * LANES);
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            FLOATS(view->sums + start + i * LANES) = tile[i];
    }
    for (int i = 0; i < width; i++)
        view->sums[i] = clamp_real(view->sums[i], 0, 1);
    for (int i = 0; i < width / 2; i += LANES)
        FLOATS(products + i) = FLOATS(view->sums + i) * FLOATS(view->sums + width / 2 + i);
}

ALWAYS_INLINE void perspective_backward(const Perspective *view, Model *model, int width,
                                        const float *product_deltas) {
    int half = width / 2;
    alignas(64) float deltas[NETWORK_MAX_WIDTH];
    for (int i = 0; i < half; i += LANES) {
        FLOATS(deltas + i) = FLOATS(product_deltas + i) * FLOATS(view->sums + half + i);
        FLOATS(deltas + half + i) = FLOATS(product_deltas + i) * FLOATS(view->sums + i);
    }
    mask_clamped(deltas, view->sums, 1, width);
    float *inputs = model->gradient->inputs;
    for (int k = 0; k < view->count; k++)
        add_scaled(inputs + view->inputs[k] * width, deltas, 1, width);
}

// `network_ramp`, in logits.
static float ramp(float value, float *slope) {
    const float reach = NETWORK_RAMP / SCORE_PER_LOGIT;
    float bend = fmaxf(reach - fabsf(value), 0);
    *slope = clamp_real(0.5F + value / (2 * reach), 0, 1);
    return fmaxf(value, 0) + bend * bend / (4 * reach);
}

// Quantile regression: pushes a risk or a hope up when the label lies beyond it, and down a ninth
// as hard when it does not. It is kept weak, so that the units serve the score first.
static float spread_delta(float output, float miss) {
    float spread = exp2f(output * SCORE_PER_LOGIT / NETWORK_DOUBLING);
    return 0.002F * (miss * SCORE_PER_LOGIT > spread ? -0.9F : 0.1F);
}

// Gives the slope of the loss for each output, and returns the error.
static float output_deltas(const float *outputs, Sample sample, float *deltas) {
    float material = (float)network_material(sample_position(sample)) / SCORE_PER_LOGIT;
    float logit = ramp(outputs[OUTPUT_WINNING] + material, &deltas[OUTPUT_WINNING]) -
                  ramp(outputs[OUTPUT_LOSING] - material, &deltas[OUTPUT_LOSING]);
    float share = expected_share(logit * SCORE_PER_LOGIT);
    float label = (float)sample.expected / UINT16_MAX;
    // Mostly squared error, with enough cross-entropy to mend a confident mistake.
    float delta = (share - label) * (share * (1 - share) + 0.03F);
    deltas[OUTPUT_WINNING] *= delta;
    deltas[OUTPUT_LOSING] *= -delta;
    // Beyond this a game is decided, and how far beyond does not matter.
    const float decided = 6;
    float odds = (label + 1e-4F) / (1 - label + 1e-4F);
    float miss = clamp_real(logf(odds), -decided, decided) - clamp_real(logit, -decided, decided);
    deltas[OUTPUT_RISK] = spread_delta(outputs[OUTPUT_RISK], -miss);
    deltas[OUTPUT_HOPE] = spread_delta(outputs[OUTPUT_HOPE], miss);
    return share - label;
}

// Turns the units' values into the slope of the loss for each, and returns the error.
static float learn_outputs(const ModelPhase *phase, ModelPhase *gradient, Sample sample,
                           const float *units, float *restrict unit_deltas) {
    float outputs[NETWORK_OUTPUTS];
    float deltas[NETWORK_OUTPUTS];
    for (int i = 0; i < NETWORK_OUTPUTS; i++)
        outputs[i] = phase->output_biases[i] + dot(phase->outputs[i], units, NETWORK_UNITS);
    float error = output_deltas(outputs, sample, deltas);
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        gradient->output_biases[i] += deltas[i];
        add_scaled(gradient->outputs[i], units, deltas[i], NETWORK_UNITS);
        add_scaled(unit_deltas, phase->outputs[i], deltas[i], NETWORK_UNITS);
    }
    mask_clamped(unit_deltas, units, MODEL_MAX_UNIT, NETWORK_UNITS);
    return error;
}

static void find_pattern_rows(const Model *model, Sample sample, size_t *rows) {
    uint64_t board = pattern_board(sample_position(sample));
    for (int window = 0; window < PATTERN_WINDOWS; window++) {
        rows[window] = pattern_row(board, window, model->pattern_bits);
        __builtin_prefetch(model->weights->patterns[rows[window]]);
        __builtin_prefetch(model->gradient->patterns[rows[window]]);
    }
}

ALWAYS_INLINE float learn_sample(Model *model, int width, Sample sample, const size_t *rows) {
    const Rules *rules = &rules_all[sample.rules];
    Position position = sample_position(sample);
    Perspective views[2];
    alignas(64) float products[NETWORK_MAX_WIDTH];
    perspective_forward(&views[0], model, width, rules, position, products);
    perspective_forward(&views[1], model, width, rules, position_reversed(position),
                        products + width / 2);
    const ModelPhase *phase = &model->weights->phases[network_phase(position)];
    ModelPhase *gradient = &model->gradient->phases[network_phase(position)];

    // A pattern's weights are so coarse that the rest must learn with them rounded. Adding a half
    // to a weight made positive lets the conversion round it.
    Wholes sums[NETWORK_UNITS / LANES] = {0};
    for (int window = 0; window < PATTERN_WINDOWS; window++) {
        const float *row = model->weights->patterns[rows[window]];
#pragma GCC unroll 2
        for (int i = 0; i < NETWORK_UNITS / LANES; i++) {
            Floats raised = FLOATS(row + i * LANES) * MODEL_PATTERN_ONE + 1.5F;
            sums[i] += __builtin_convertvector(raised, Wholes) - 1;
        }
    }
    float patterns[NETWORK_UNITS];
    for (int i = 0; i < NETWORK_UNITS / LANES; i++)
        FLOATS(patterns + i * LANES) = __builtin_convertvector(sums[i], Floats);
    float units[NETWORK_UNITS];
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        units[unit] = clamp_real(phase->biases[unit] + patterns[unit] / MODEL_PATTERN_ONE +
                                     dot(phase->weights[unit], products, width),
                                 0, MODEL_MAX_UNIT);

    float deltas[NETWORK_UNITS] = {0};
    float error = learn_outputs(phase, gradient, sample, units, deltas);
    add_scaled(gradient->biases, deltas, 1, NETWORK_UNITS);
    for (int window = 0; window < PATTERN_WINDOWS; window++)
        add_scaled(model->gradient->patterns[rows[window]], deltas, 1, NETWORK_UNITS);
    uint32_t active = 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        active |= (uint32_t)(deltas[unit] != 0) << unit;
    alignas(64) float product_deltas[NETWORK_MAX_WIDTH];
    memset(product_deltas, 0, (size_t)width * sizeof(float));
    for (; active; active &= active - 1) {
        int unit = __builtin_ctz(active);
        add_scaled(gradient->weights[unit], products, deltas[unit], width);
        add_scaled(product_deltas, phase->weights[unit], deltas[unit], width);
    }
    perspective_backward(&views[0], model, width, product_deltas);
    perspective_backward(&views[1], model, width, product_deltas + width / 2);
    return error * error;
}

double model_learn(Model *model, const Sample *samples, size_t count) {
    size_t rows[PREFETCH_AHEAD][PATTERN_WINDOWS];
    double loss = 0;
    for (size_t next = 0; next < count + PREFETCH_AHEAD; next++) {
        size_t *slot = rows[next % PREFETCH_AHEAD];
        if (next >= PREFETCH_AHEAD) {
            Sample sample = samples[next - PREFETCH_AHEAD];
            // The usual width, given as a constant, gets code of its own.
            loss += model->width == NETWORK_WIDTH_STEP
                        ? learn_sample(model, NETWORK_WIDTH_STEP, sample, slot)
                        : learn_sample(model, model->width, sample, slot);
        }
        if (next < count)
            find_pattern_rows(model, samples[next], slot);
    }
    return loss;
}
