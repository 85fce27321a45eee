#include "proof/proof.h"

#include <assert.h>

void bounds_add_claim(VerdictBounds *bounds, Side side, bool wins, Side turn) {
    Verdict least = wins ? VERDICT_WIN : VERDICT_DRAW;
    if (side == turn && least > bounds->at_least)
        bounds->at_least = least;
    if (side != turn && verdict_opposite(least) < bounds->at_most)
        bounds->at_most = verdict_opposite(least);
}

static int choose_listed(void *choices, Position position, const MoveList *legal) {
    (void)legal;
    const PositionEntry *entry = position_map_find(choices, position);
    return entry ? (int)entry->value : NO_CHOICE;
}

typedef struct {
    const Text *bits;
    uint64_t used;
} Unpacker;

static int choose_packed(void *context, Position position, const MoveList *legal) {
    (void)position;
    Unpacker *unpacker = context;
    int choice = 0;
    for (int bit = 1; bit < legal->count; bit *= 2, unpacker->used++) {
        if (unpacker->used / 8 >= unpacker->bits->length)
            return NO_CHOICE;
        if ((unsigned char)unpacker->bits->data[unpacker->used / 8] >> unpacker->used % 8 & 1)
            choice |= bit;
    }
    return choice;
}

void strategy_pack(const Strategy *strategy, Text *bits) {
    uint64_t used = 0;
    for (size_t i = 0; i < strategy->choices.entries.count; i++) {
        const PositionEntry *entry = &strategy->choices.entries.items[i];
        MoveList legal;
        moves_generate(strategy->claim.rules, entry->position, &legal);
        for (unsigned bit = 1; bit < (unsigned)legal.count; bit *= 2, used++) {
            if (used % 8 == 0)
                text_add_char(bits, 0);
            if (entry->value & bit && !bits->failed)
                ((unsigned char *)bits->data)[used / 8] |= (unsigned char)(1 << used % 8);
        }
    }
}

bool strategy_move(const Strategy *strategy, Position position, Move *move) {
    MoveList legal;
    proof_moves(strategy->claim.rules, position, &legal);
    const PositionEntry *entry = position_map_find(&strategy->choices, position);
    if (position.turn != strategy->claim.side || (!entry && legal.count != 1))
        return false;
    *move = legal.moves[entry ? entry->value : 0];
    return true;
}

bool strategy_check(Strategy *strategy, CheckOptions options, CheckReport *report, Error *error) {
    PositionMap given = strategy->choices;
    Unpacker unpacker = {&strategy->bits, 0};
    MoveChooser chooser = strategy->bits.length ? (MoveChooser){choose_packed, &unpacker}
                                                : (MoveChooser){choose_listed, &given};
    strategy->choices = (PositionMap){0};
    bool holds = claim_check(&strategy->claim, chooser, options, &strategy->choices, report, error);
    position_map_free(&given);
    text_free(&strategy->bits);
    return holds;
}

void strategy_free(Strategy *strategy) {
    position_map_free(&strategy->choices);
    text_free(&strategy->bits);
    position_map_free(&strategy->jobs);
    text_free(&strategy->job_names);
}

void proof_take(Proof *proof, Strategy *strategy) {
    while (strategy->claim.wins && proof->count > 0)
        strategy_free(&proof->strategies[--proof->count]);
    assert(proof->count < 2);
    proof->strategies[proof->count++] = *strategy;
    *strategy = (Strategy){0};
}

bool proof_add(Proof *proof, const ProofClaim *claim, MoveChooser chooser, CheckOptions options,
               Error *error) {
    Strategy strategy = {.claim = *claim};
    bool holds = claim_check(claim, chooser, options, &strategy.choices, &proof->check, error);
    if (holds)
        proof_take(proof, &strategy);
    strategy_free(&strategy);
    return holds;
}

bool proof_check(Proof *proof, CheckOptions options, Error *error) {
    for (int i = 0; i < proof->count; i++)
        if (!strategy_check(&proof->strategies[i], options, &proof->check, error))
            return false;
    return true;
}

VerdictBounds proof_bounds(const Proof *proof) {
    VerdictBounds bounds = BOUNDS_NONE;
    for (int i = 0; i < proof->count; i++) {
        const ProofClaim *claim = &proof->strategies[i].claim;
        bounds_add_claim(&bounds, claim->side, claim->wins, claim->root.turn);
    }
    return bounds;
}

bool proof_first_move(const Proof *proof, Move *move) {
    for (int i = 0; i < proof->count; i++)
        if (strategy_move(&proof->strategies[i], proof->strategies[i].claim.root, move))
            return true;
    return false;
}

const char *proof_claim_name(const Proof *proof) {
    static const char *const names[2][2] = {
        [BLACK] = {"black draws", "black wins"}, [WHITE] = {"white draws", "white wins"}};
    const ProofClaim *claim = &proof->strategies[0].claim;
    return proof->count == 2 ? "draw" : names[claim->side][claim->wins];
}

size_t proof_size(const Proof *proof) {
    size_t size = 0;
    for (int i = 0; i < proof->count; i++)
        size += proof->strategies[i].choices.entries.count + proof->strategies[i].job_positions;
    return size;
}

size_t proof_job_count(const Proof *proof) {
    size_t count = 0;
    for (int i = 0; i < proof->count; i++)
        count += proof->strategies[i].jobs.entries.count;
    return count;
}

void proof_free(Proof *proof) {
    while (proof->count > 0)
        strategy_free(&proof->strategies[--proof->count]);
    text_free(&proof->folder);
}
