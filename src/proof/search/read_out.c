// Reads a strategy out of the table of nodes, as the checker asks for its moves.
#include "proof/search/searcher.h"

#include <stdlib.h>

typedef struct {
    Searcher *searcher;
    const ProofClaim *claim;
    uint8_t *used; // a bit for each position that a move was chosen to reach, by its key
    size_t used_bits;
} Reader;

static bool is_used(const Reader *reader, uint64_t key) {
    size_t bit = (size_t)(key % reader->used_bits);
    return reader->used[bit / 8] >> bit % 8 & 1;
}

static void mark_used(Reader *reader, uint64_t key) {
    size_t bit = (size_t)(key % reader->used_bits);
    reader->used[bit / 8] |= (uint8_t)(1 << bit % 8);
}

// A move into what the proof holds already adds nothing to it; otherwise the smallest is best.
static int smallest(Reader *reader, Position position, const MoveList *legal) {
    Searcher *searcher = reader->searcher;
    Outlook own = {0};
    if (position.kings)
        node_table_find(searcher->prover->table, prover_key(searcher->prover, position), &own);
    int choice = NO_CHOICE;
    uint64_t key = 0;
    Effort least = EFFORT_NEVER;
    // Making them all first lets their slots arrive from memory together.
    Branch branches[MAX_MOVES];
    for (int i = 0; i < legal->count; i++)
        branches[i] = branch_after(searcher, position, legal->moves[i]);
    for (int i = 0; i < legal->count && least > 1; i++) {
        Branch branch = branches[i];
        branch_assess(searcher, &branch);
        bool circles =
            reader->claim->wins && branch.by_king_step && branch.outlook.height >= own.height;
        if (branch.outlook.efforts[position.turn] != 0 || circles)
            continue;
        Effort size = is_used(reader, branch.key) ? 1 : branch.outlook.weight;
        if (size < least) {
            least = size;
            choice = i;
            key = branch.key;
        }
    }
    mark_used(reader, key);
    return choice;
}

// A partner may be halfway through storing the positions that hold this one.
static int choose(void *context, Position position, const MoveList *legal) {
    Reader *reader = context;
    int choice = smallest(reader, position, legal);
    if (choice != NO_CHOICE)
        return choice;
    Lock *batch = reader->searcher->prover->table->batch;
    lock_acquire(batch);
    choice = smallest(reader, position, legal);
    lock_release(batch);
    return choice;
}

bool prover_strategy(Prover *prover, Position root, Side attacker, Contest contest,
                     const Progress *progress, Strategy *strategy, CheckReport *report,
                     Error *error) {
    *strategy = (Strategy){.claim = {prover->options.rules, root,
                                     contest.attacker_wins ? attacker : side_other(attacker),
                                     contest.attacker_wins, prover->options.pieces}};
    size_t used_bytes = (size_t)prover->table->settled * 2 + 64;
    Reader reader = {&prover->searchers[0], &strategy->claim, calloc(used_bytes, 1),
                     used_bytes * 8};
    if (!reader.used)
        return error_out_of_memory(error);
    prover->attacker = attacker;
    reader.searcher->exact_only = true;
    bool sound = strategy_record(strategy, (Chooser){choose, &reader},
                                 prover_check_options(prover, progress), report, error);
    reader.searcher->exact_only = false;
    reader.searcher->reported_nodes = reader.searcher->nodes;
    free(reader.used);
    return sound || (report->flaw != FLAW_NONE &&
                     error_prefix(error, "the proof that was found failed its check"));
}
