// Reads a strategy out of the node table, as the checker asks for its moves.
#include "proof/search/dfpn.h"

// What is found again may be given up again before it is read, though hardly twice.
enum { MOST_TRIES = 3 };

typedef struct {
    DfpnThread *thread;
    const ProofClaim *claim;
} StrategyReader;

static bool solves(DfpnThread *thread, Position position, Move move, int most_height) {
    DfpnChild child = child_after(thread, &(DfpnChild){.position = position}, move);
    child_evaluate(thread, &child);
    return child.numbers.pn[position.turn] == 0 &&
           child_height(&child, thread->prover->attacker) <= most_height;
}

// The hint is tested like any move, since a position may be stored with another's numbers. The rest
// are taken in the order in which the search tried them.
static int first_solved(StrategyReader *reader, Position position, const MoveList *legal) {
    DfpnThread *thread = reader->thread;
    const Prover *prover = thread->prover;
    ProofNumbers own = {0};
    node_table_find(prover->table, prover_key(prover, position), &own);
    // Heights fall along a win's runs, so it has no cycle. A hold must be HELD_BY_STRATEGY.
    int most_height = reader->claim->wins && position.kings ? own.height : 0;
    for (int i = 0; i < legal->count; i++)
        if (move_hint(legal->moves[i]) == own.hint &&
            solves(thread, position, legal->moves[i], most_height))
            return i;
    int gaps[MAX_MOVES] = {0};
    if (!legal->moves[0].captured)
        dfpn_rank(thread, position, legal, gaps);
    for (int tried = 0; tried < legal->count; tried++) {
        int next = 0;
        for (int i = 1; i < legal->count; i++)
            next = gaps[i] < gaps[next] ? i : next;
        gaps[next] = INT32_MAX;
        if (solves(thread, position, legal->moves[next], most_height))
            return next;
    }
    return NO_CHOICE;
}

static int choose(void *context, Position position, const MoveList *legal) {
    StrategyReader *reader = context;
    DfpnThread *thread = reader->thread;
    NodeTable *table = thread->prover->table;
    int choice = first_solved(reader, position, legal);
    for (int tries = 0; choice == NO_CHOICE && tries < MOST_TRIES; tries++) {
        thread->exact_only = false;
        thread->reported_nodes = thread->nodes;
        bool cancelled = table->has_gaps && !prover_fill_gap(thread->prover, position);
        thread->exact_only = true;
        if (cancelled)
            break;
        // A partner may be halfway through storing the positions that hold this one.
        lock_acquire(table->batch);
        choice = first_solved(reader, position, legal);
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
    StrategyReader reader = {&prover->threads[0], &claim};
    reader.thread->exact_only = true;
    bool sound = proof_add(proof, &claim, (MoveChooser){choose, &reader}, check, error);
    reader.thread->exact_only = false;
    reader.thread->reported_nodes = reader.thread->nodes;
    return sound || (proof->check.flaw != FLAW_NONE &&
                     error_prefix(error, "the proof that was found failed its check"));
}
