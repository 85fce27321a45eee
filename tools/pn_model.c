#include "pn_model.h"

#include <math.h>
#include <string.h>

enum { WEIGHTS = sizeof(PnFloats) / sizeof(float) };

#define MOST_WEIGHT ((float)PN_MOST_WEIGHT / PN_ONE)
#define ODDS_IMPORTANCE 3.0F
#define POLICY_IMPORTANCE 0.6F
// The size of a proof that does not exist is only kept from straying.
#define LEAST_SIZE_IMPORTANCE 0.05F

static float *all_of(PnFloats *floats) {
    return (float *)floats;
}

static float clamped(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

static void scatter(float *weights, size_t bytes, float middle, float spread, Random *random) {
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        weights[i] = middle + spread * (float)(2 * random_fraction(random) - 1);
}

void pn_model_randomise(PnModel *model, Random *random) {
    PnFloats *weights = &model->weights;
    scatter((float *)weights->inputs, sizeof weights->inputs, 0, 0.12F, random);
    scatter((float *)weights->hidden, sizeof weights->hidden, 0.01F, 0.15F, random);
    scatter((float *)weights->outputs, sizeof weights->outputs, 0, 1, random);
    for (int phase = 0; phase < PN_PHASES; phase++)
        scatter((float *)weights->outputs[phase], PN_ODDS * sizeof(float[PN_UNITS]), 0.4F, 1,
                random);
}

void pn_model_load(PnModel *model, const PnNetwork *network) {
    for (size_t i = 0; i < WEIGHTS; i++)
        all_of(&model->weights)[i] = (float)((const int16_t *)network)[i] / PN_ONE;
}

void pn_model_round(const PnModel *model, PnNetwork *network) {
    for (size_t i = 0; i < WEIGHTS; i++)
        ((int16_t *)network)[i] = (int16_t)lrintf(((const float *)&model->weights)[i] * PN_ONE);
}

ALWAYS_INLINE float dot(const float *first, const float *second, int count) {
    float sum = 0;
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        sum += first[i] * second[i];
    return sum;
}

ALWAYS_INLINE void add_scaled(float *restrict to, const float *restrict from, float scale,
                              int count) {
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        to[i] += scale * from[i];
}

// A unit that is too high may still come down.
static bool passes_slope(float unit, float slope) {
    return unit > 0 && (unit < MOST_WEIGHT || slope > 0);
}

static void output_slopes(const PnSample *sample, const float *outputs, float *slopes,
                          PnLoss *loss) {
    for (int aim = PN_WIN_SIZE; aim <= PN_HOLD_SIZE; aim++) {
        float chance = aim == PN_WIN_SIZE ? sample->chance : 1 - sample->chance;
        float error = outputs[aim] - sample->doublings[aim];
        // Sizes are added up, so a guess that is too low does more harm than one that is too high.
        slopes[aim] = fmaxf(chance, LEAST_SIZE_IMPORTANCE) * clamped(error, -2, 2) *
                      (error < 0 ? 1.15F : 0.85F);
        loss->size += chance * fabsf(error);
    }
    float error = 1 / (1 + exp2f(clamped(-outputs[PN_ODDS], -30, 30))) - sample->chance;
    slopes[PN_ODDS] = ODDS_IMPORTANCE * error;
    loss->odds += error * error;
}

static void learn_values(PnModel *model, const PnSample *sample, const float *first,
                         float *first_slopes, PnLoss *loss) {
    int phase = sample->inputs.phase;
    float second[PN_UNITS];
    float second_slopes[PN_UNITS] = {0};
    float outputs[PN_OUTPUTS];
    float slopes[PN_OUTPUTS];
    for (int i = 0; i < PN_UNITS; i++)
        second[i] = clamped(dot(first, model->weights.hidden[phase][i], PN_WIDTH), 0, MOST_WEIGHT);
    for (int i = 0; i < PN_OUTPUTS; i++)
        outputs[i] = dot(second, model->weights.outputs[phase][i], PN_UNITS);
    output_slopes(sample, outputs, slopes, loss);
    for (int i = 0; i < PN_OUTPUTS; i++) {
        add_scaled(second_slopes, model->weights.outputs[phase][i], slopes[i], PN_UNITS);
        add_scaled(model->slopes.outputs[phase][i], second, slopes[i], PN_UNITS);
    }
    for (int i = 0; i < PN_UNITS; i++) {
        if (!passes_slope(second[i], second_slopes[i]))
            continue;
        add_scaled(first_slopes, model->weights.hidden[phase][i], second_slopes[i], PN_WIDTH);
        add_scaled(model->slopes.hidden[phase][i], first, second_slopes[i], PN_WIDTH);
    }
}

static void learn_policy(PnModel *model, const PnSample *sample, const float *first,
                         float *first_slopes, PnLoss *loss) {
    MoveList moves;
    int rows[MAX_MOVES][2];
    int row_counts[MAX_MOVES];
    float likelihoods[MAX_MOVES];
    float total = 0;
    moves_generate_steps(sample->position, &moves);
    for (int i = 0; i < moves.count; i++) {
        float sum = 0;
        row_counts[i] = pn_policy_rows(sample->position, sample->attacker, moves.moves[i], rows[i]);
        for (int k = 0; k < row_counts[i]; k++)
            sum += dot(first, model->weights.policy[rows[i][k]], PN_POLICY_WIDTH);
        total += likelihoods[i] = exp2f(clamped(sum, -60, 60));
    }
    for (int i = 0; i < moves.count; i++) {
        float share = 0;
        for (int k = 0; k < PN_SAMPLE_MOVES; k++)
            share += sample->moves[k] == i ? sample->shares[k] : 0;
        float slope = POLICY_IMPORTANCE * (likelihoods[i] / total - share);
        loss->policy -= share > 0 ? share * log2f(likelihoods[i] / total) : 0;
        for (int k = 0; k < row_counts[i]; k++) {
            add_scaled(first_slopes, model->weights.policy[rows[i][k]], slope, PN_POLICY_WIDTH);
            add_scaled(model->slopes.policy[rows[i][k]], first, slope, PN_POLICY_WIDTH);
        }
    }
}

void pn_model_learn(PnModel *model, const PnSample *sample, PnLoss *loss) {
    int inputs[PN_INPUTS];
    int count = 0;
    for (int word = 0; word < PN_INPUT_WORDS; word++)
        for (uint64_t on = sample->inputs.on[word]; on; on &= on - 1)
            inputs[count++] = 64 * word + __builtin_ctzll(on);
    alignas(64) float first[PN_WIDTH] = {0};
    alignas(64) float slopes[PN_WIDTH] = {0};
    for (int k = 0; k < count; k++)
        add_scaled(first, model->weights.inputs[inputs[k]], 1, PN_WIDTH);
    for (int i = 0; i < PN_WIDTH; i++)
        first[i] = clamped(first[i], 0, MOST_WEIGHT);
    learn_values(model, sample, first, slopes, loss);
    if (sample->shares[0] > 0)
        learn_policy(model, sample, first, slopes, loss);
    for (int i = 0; i < PN_WIDTH; i++)
        slopes[i] = passes_slope(first[i], slopes[i]) ? slopes[i] : 0;
    for (int k = 0; k < count; k++)
        add_scaled(model->slopes.inputs[inputs[k]], slopes, 1, PN_WIDTH);
}

void pn_model_step(PnModel *model, float rate) {
    const float mean_decay = 0.9F;
    const float square_decay = 0.998F;
    float steps = (float)++model->steps;
    rate *= fminf(steps / 200, 1) * sqrtf(1 - powf(square_decay, steps));
    float *weights = all_of(&model->weights);
    float *slopes = all_of(&model->slopes);
    float *means = all_of(&model->means);
    float *squares = all_of(&model->squares);
    for (size_t i = 0; i < WEIGHTS; i++) {
        means[i] = mean_decay * means[i] + (1 - mean_decay) * slopes[i];
        squares[i] = square_decay * squares[i] + (1 - square_decay) * slopes[i] * slopes[i];
        float weight = weights[i] - rate * means[i] / sqrtf(squares[i] + 1e-4F);
        weights[i] = clamped(weight, -MOST_WEIGHT, MOST_WEIGHT);
        slopes[i] = 0;
    }
}
