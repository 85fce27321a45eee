// Reads a strategy out of the node table, as the checker asks for its moves.
#include "proof/search/dfpn.h"

#include <stdlib.h>

// What is found again may be given up again before it is read, though hardly twice.
enum { MOST_TRIES = 3 };

typedef struct {
    DfpnThread *thread;
    const ProofClaim *claim;
    uint8_t *used; // a bit for each position that a move was chosen to reach, by its key
    size_t used_bits;
} StrategyReader;

static bool is_used(const StrategyReader *reader, uint64_t key) {
    size_t bit = (size_t)(key % reader->used_bits);
    return reader->used[bit / 8] >> bit % 8 & 1;
}

static void mark_used(StrategyReader *reader, uint64_t key) {
    size_t bit = (size_t)(key % reader->used_bits);
    reader->used[bit / 8] |= (uint8_t)(1 << bit % 8);
}

// A move into what the proof holds already adds nothing to it; otherwise the smallest is best.
static int smallest(StrategyReader *reader, Position position, const MoveList *legal) {
    DfpnThread *thread = reader->thread;
    // Heights fall along a win's runs, so it has no cycle. A hold must be HELD_BY_STRATEGY.
    ProofNumbers own = {0};
    if (reader->claim->wins && position.kings)
        node_table_find(thread->prover->table, prover_key(thread->prover, position), &own);
    int choice = NO_CHOICE;
    uint64_t key = 0;
    ProofNumber least = PN_INFINITE;
    // Making them all first lets their slots arrive from memory together.
    DfpnChild children[MAX_MOVES];
    for (int i = 0; i < legal->count; i++)
        children[i] = child_after(thread, &(DfpnChild){.position = position}, legal->moves[i]);
    for (int i = 0; i < legal->count && least > 1; i++) {
        DfpnChild child = children[i];
        child_evaluate(thread, &child);
        if (child.numbers.pn[position.turn] != 0 ||
            child_height(&child, thread->prover->attacker) > own.height)
            continue;
        ProofNumber size = is_used(reader, child.key) ? 1 : child.numbers.weight;
        if (size < least) {
            least = size;
            choice = i;
            key = child.key;
        }
    }
    mark_used(reader, key);
    return choice;
}

static int choose(void *context, Position position, const MoveList *legal) {
    StrategyReader *reader = context;
    DfpnThread *thread = reader->thread;
    NodeTable *table = thread->prover->table;
    int choice = smallest(reader, position, legal);
    for (int tries = 0; choice == NO_CHOICE && tries < MOST_TRIES; tries++) {
        thread->exact_only = false;
        thread->reported_nodes = thread->nodes;
        bool cancelled = table->has_gaps && !prover_fill_gap(thread->prover, position);
        thread->exact_only = true;
        if (cancelled)
            break;
        // A partner may be halfway through storing the positions that hold this one.
        lock_acquire(table->batch);
        choice = smallest(reader, position, legal);
        lock_release(table->batch);
    }
    return choice;
}

bool prover_add_strategy(Prover *prover, bool wins, Proof *proof, Error *error) {
    const ProverOptions *options = &prover->options;
    ProofClaim claim = {options->rules,
                        prover->game->position,
                        wins ? prover->attacker : side_other(prover->attacker),
                        wins,
                        options->pieces,
                        options->even};
    CheckOptions check = {options->tables,
                          half_of_megabytes(options->megabytes) / PROOF_BYTES_A_POSITION,
                          prover->budget->progress, .game = prover->game};
    size_t used_bytes = (size_t)prover->table->solved * 2 + 64;
    StrategyReader reader = {&prover->threads[0], &claim, calloc(used_bytes, 1), used_bytes * 8};
    if (!reader.used)
        return error_out_of_memory(error);
    reader.thread->exact_only = true;
    bool sound = proof_add(proof, &claim, (MoveChooser){choose, &reader}, check, error);
    reader.thread->exact_only = false;
    reader.thread->reported_nodes = reader.thread->nodes;
    free(reader.used);
    return sound || (proof->check.flaw != FLAW_NONE &&
                     error_prefix(error, "the proof that was found failed its check"));
}
