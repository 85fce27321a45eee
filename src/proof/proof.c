#include "proof/proof.h"

Bounds bounds_narrowed(Bounds first, Bounds second) {
    return (Bounds){first.at_least > second.at_least ? first.at_least : second.at_least,
                    first.at_most < second.at_most ? first.at_most : second.at_most};
}

Bounds bounds_of_claim(Side side, bool wins, Side turn) {
    Verdict least = wins ? VERDICT_WIN : VERDICT_DRAW;
    return side == turn ? (Bounds){least, VERDICT_WIN}
                        : (Bounds){VERDICT_LOSS, verdict_opposite(least)};
}

typedef struct {
    Chooser source;
    PositionMap choices;
    bool failed;
} Recorder;

static int choose_and_record(void *context, Position position, const MoveList *legal) {
    Recorder *recorder = context;
    int choice = recorder->source.choose(recorder->source.context, position, legal);
    recorder->failed = !position_map_add(&recorder->choices, position, (uint32_t)choice);
    return recorder->failed ? NO_CHOICE : choice;
}

bool strategy_record(Strategy *strategy, Chooser chooser, CheckOptions options, CheckReport *report,
                     Error *error) {
    Recorder recorder = {.source = chooser};
    if (claim_check(&strategy->claim, (Chooser){choose_and_record, &recorder}, options, report,
                    error)) {
        strategy_free(strategy);
        strategy->choices = recorder.choices;
        return true;
    }
    position_map_free(&recorder.choices);
    if (!recorder.failed)
        return false;
    report->flaw = FLAW_NONE;
    return error_out_of_memory(error);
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
    unsigned byte = 0;
    int filled = 0;
    for (size_t i = 0; i < strategy->choices.entries.count; i++) {
        const PositionEntry *entry = &strategy->choices.entries.items[i];
        MoveList legal;
        moves_generate(strategy->claim.rules, entry->position, &legal);
        for (int bit = 1; bit < legal.count; bit *= 2) {
            byte |= (unsigned)((entry->value & (unsigned)bit) != 0) << filled;
            if (++filled == 8) {
                text_add_char(bits, (char)byte);
                byte = 0;
                filled = 0;
            }
        }
    }
    if (filled > 0)
        text_add_char(bits, (char)byte);
}

bool strategy_check(Strategy *strategy, CheckOptions options, CheckReport *report, Error *error) {
    Unpacker unpacker = {&strategy->bits, 0};
    Chooser chooser = strategy->packed ? (Chooser){choose_packed, &unpacker}
                                       : (Chooser){choose_listed, &strategy->choices};
    return strategy_record(strategy, chooser, options, report, error);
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

void strategy_free(Strategy *strategy) {
    position_map_free(&strategy->choices);
    text_free(&strategy->bits);
    *strategy = (Strategy){.claim = strategy->claim};
}

void proof_add(Proof *proof, Strategy strategy) {
    if (strategy.claim.wins)
        proof_free(proof);
    proof->strategies[proof->count++] = strategy;
}

bool proof_check(Proof *proof, CheckOptions options, CheckReport *report, Error *error) {
    for (int i = 0; i < proof->count; i++)
        if (!strategy_check(&proof->strategies[i], options, report, error))
            return false;
    return true;
}

Bounds proof_bounds(const Proof *proof) {
    Bounds bounds = BOUNDS_NONE;
    for (int i = 0; i < proof->count; i++) {
        const ProofClaim *claim = &proof->strategies[i].claim;
        bounds =
            bounds_narrowed(bounds, bounds_of_claim(claim->side, claim->wins, claim->root.turn));
    }
    return bounds;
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
        size += proof->strategies[i].choices.entries.count;
    return size;
}

void proof_free(Proof *proof) {
    for (int i = 0; i < proof->count; i++)
        strategy_free(&proof->strategies[i]);
    proof->count = 0;
}
