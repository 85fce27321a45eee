#include "pn_descent.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PLIES = 70, RANDOM_MOVE_ODDS = 16, BEST_TRY_ODDS = 4 };

// The proofs of a position's replies overlap, so all but the largest count only in part. Those of
// quiet moves overlap more, and those of a king's steps the most.
#define OVERLAP 0.4F
#define QUIET_POWER 0.96F
#define KING_STEP_POWER 0.95F
// A move costs its size times one over its chance to this power.
#define CAUTION 3.0F
// How much of a child's value comes from the line below it, as in TD(lambda).
#define LAMBDA 0.8F
// The moves that are made before the best one is chosen.
#define CHOOSING_MOVES 2.0F
#define MOST_DOUBLINGS 38.0F

typedef struct {
    float chances[2]; // of each aim, by PN_WIN_SIZE and PN_HOLD_SIZE
    float sizes[2];   // likewise, in moves made
} PnValue;

typedef struct {
    Position position; // after the move and any forced captures
    PnValue value;
    float moves; // made in reaching it
    float power; // to which its size is raised, as one reply among others
    bool solved;
} PnChild;

static int aim_of(const PnDescent *descent, Side side) {
    return side == descent->attacker ? PN_WIN_SIZE : PN_HOLD_SIZE;
}

static PnValue value_of(float chance, float win_size, float hold_size) {
    return (PnValue){{chance, 1 - chance}, {win_size, hold_size}};
}

static PnInputs describe(PnDescent *descent, Position position) {
    Accumulator *accumulator = &descent->accumulator;
    StaticEvaluation opinion =
        descent->kernel->evaluate(descent->network, accumulator, accumulator, position);
    return pn_inputs(position, descent->attacker, opinion, descent->pieces);
}

static float size_from(int output) {
    return exp2f(fminf(fmaxf((float)output / PN_ONE, 0), MOST_DOUBLINGS));
}

static PnValue estimate(PnDescent *descent, Position position) {
    PnInputs inputs = describe(descent, position);
    int outputs[PN_OUTPUTS];
    pn_accumulate(&descent->pn_accumulator, descent->pn_network, &inputs);
    pn_network_outputs(descent->pn_network, &descent->pn_accumulator, outputs);
    float odds = fminf(fmaxf((float)outputs[PN_ODDS] / PN_ONE, -16), 16);
    return value_of(1 / (1 + exp2f(-odds)), size_from(outputs[PN_WIN_SIZE]),
                    size_from(outputs[PN_HOLD_SIZE]));
}

static float cost_of(const PnChild *child, int aim) {
    float chance = child->value.chances[aim] + 1e-6F;
    return (child->value.sizes[aim] + child->moves) / powf(chance, CAUTION);
}

static float size_as_reply(const PnChild *child, int aim) {
    return child->moves + powf(child->value.sizes[aim], child->power);
}

static PnValue combine(const PnChild *children, int count, int aim) {
    int other = 1 - aim;
    float chance = 0;
    float cost = 1e36F;
    float sum = 0;
    float largest = 0;
    for (const PnChild *child = children; child < children + count; child++) {
        float size = size_as_reply(child, other);
        chance = fmaxf(chance, child->value.chances[aim]);
        cost = fminf(cost, cost_of(child, aim));
        sum += size;
        largest = fmaxf(largest, size);
    }
    PnValue value;
    value.chances[aim] = chance;
    value.chances[other] = 1 - chance;
    value.sizes[aim] = CHOOSING_MOVES + cost * powf(chance + 1e-6F, CAUTION);
    value.sizes[other] = largest + OVERLAP * (sum - largest);
    return value;
}

static PnChild child_at(PnDescent *descent, Position position);

static float reply_power(Position position, Move move) {
    if (move.captured)
        return 1;
    if (squares_have(position.kings, move.from))
        return KING_STEP_POWER;
    Position after = position_after(position, move);
    return position_can_capture(after, after.turn) ? 1 : QUIET_POWER;
}

// The caller frees them.
static PnChild *make_children(PnDescent *descent, Position position, int *count) {
    MoveList moves;
    moves_generate(RULES_POOL, position, &moves);
    PnChild *children = calloc((size_t)moves.count, sizeof(PnChild));
    if (!children)
        abort();
    for (int i = 0; i < moves.count; i++) {
        Move move = moves.moves[i];
        children[i] = child_at(descent, position_after(position, move));
        children[i].power = reply_power(position, move);
    }
    *count = moves.count;
    return children;
}

static PnChild child_at(PnDescent *descent, Position position) {
    PnChild child = {.moves = 1};
    MoveList captures;
    for (;; child.moves++) {
        captures.count = 0;
        if (position_piece_count(position) > descent->pieces)
            moves_generate_captures(RULES_POOL, position, &captures);
        if (captures.count != 1)
            break;
        position = position_after(position, captures.moves[0]);
    }
    child.position = position;
    bool attacking = position.turn == descent->attacker;
    Verdict verdict = VERDICT_UNKNOWN;
    if (!position_can_move(position))
        verdict = VERDICT_LOSS;
    else if (position_piece_count(position) <= descent->pieces)
        verdict = tables_verdict(descent->tables, position, counts_start(RULES_POOL, position),
                                 RULES_POOL->king_moves_limit);
    child.solved = verdict != VERDICT_UNKNOWN;
    if (child.solved) {
        child.value = value_of((float)(verdict == (attacking ? VERDICT_WIN : VERDICT_LOSS)), 0, 0);
    } else if (captures.count > 0) {
        int count;
        PnChild *children = make_children(descent, position, &count);
        child.value = combine(children, count, aim_of(descent, position.turn));
        free(children);
    } else {
        child.value = estimate(descent, position);
    }
    return child;
}

static float share_of(const PnChild *child, int aim, float least_cost) {
    float ratio = least_cost / cost_of(child, aim);
    return ratio * ratio;
}

static float least_cost_of(const PnChild *children, int count, int aim) {
    float least = cost_of(children, aim);
    for (int i = 1; i < count; i++)
        least = fminf(least, cost_of(&children[i], aim));
    return least;
}

// The side that looks like succeeding mostly makes its cheapest move. The other side's moves are
// all in the proof, and the larger ones matter more.
static int choose(PnDescent *descent, const PnChild *children, int count, int aim) {
    Random *random = &descent->random;
    float least_cost = least_cost_of(children, count, aim);
    bool succeeding = random_fraction(random) < combine(children, count, aim).chances[aim];
    if (random_below(random, RANDOM_MOVE_ODDS) == 0)
        return random_below(random, count);
    bool cheapest = succeeding || random_below(random, BEST_TRY_ODDS) == 0;
    int choice = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        float share = cheapest ? share_of(&children[i], aim, least_cost)
                               : sqrtf(children[i].value.sizes[1 - aim]);
        total += share;
        choice = random_fraction(random) * total < share ? i : choice;
    }
    return choice;
}

static void set_best_moves(PnSample *sample, const PnChild *children, int count, int aim) {
    float least_cost = least_cost_of(children, count, aim);
    for (int i = 0; i < count; i++) {
        float share = share_of(&children[i], aim, least_cost);
        int worst = 0;
        for (int k = 1; k < PN_SAMPLE_MOVES; k++)
            worst = sample->shares[k] < sample->shares[worst] ? k : worst;
        if (share > sample->shares[worst]) {
            sample->shares[worst] = share;
            sample->moves[worst] = (uint8_t)i;
        }
    }
    float total = 0;
    for (int k = 0; k < PN_SAMPLE_MOVES; k++)
        total += sample->shares[k];
    for (int k = 0; k < PN_SAMPLE_MOVES; k++)
        sample->shares[k] /= total;
}

static PnSample *add_sample(PnDescent *descent, Position position, PnValue value) {
    PnSample *sample = &descent->samples[descent->sample_count++ % descent->most_samples];
    *sample = (PnSample){describe(descent, position), position, descent->attacker,
                         .chance = value.chances[PN_WIN_SIZE]};
    for (int aim = 0; aim < 2; aim++) {
        bool hopeless = value.chances[aim] < 0.05F;
        float size = hopeless ? fmaxf(value.sizes[0], value.sizes[1]) : value.sizes[aim];
        sample->doublings[aim] = fminf(log2f(size), MOST_DOUBLINGS);
    }
    return sample;
}

static PnValue blended(PnValue guess, PnValue found) {
    for (int aim = 0; aim < 2; aim++) {
        guess.chances[aim] += LAMBDA * (found.chances[aim] - guess.chances[aim]);
        guess.sizes[aim] *= powf(found.sizes[aim] / guess.sizes[aim], LAMBDA);
    }
    return guess;
}

static PnValue descend(PnDescent *descent, Position position, int ply) {
    int count;
    int aim = aim_of(descent, position.turn);
    PnChild *children = make_children(descent, position, &count);
    PnChild *next = &children[choose(descent, children, count, aim)];
    if (!next->solved && ply < MOST_PLIES)
        next->value = blended(next->value, descend(descent, next->position, ply + 1));
    PnValue value = combine(children, count, aim);
    if (!position_can_capture(position, position.turn)) {
        PnSample *sample = add_sample(descent, position, value);
        if (value.chances[aim] > 0.2F)
            set_best_moves(sample, children, count, aim);
    }
    free(children);
    return value;
}

void pn_descend(PnDescent *descent, Position root) {
    PnChild child = child_at(descent, root);
    if (!child.solved)
        descend(descent, child.position, 0);
}
