#include "requests/prover_options.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/number.h"
#include "proof/proof_file.h"
#include "requests/tables_options.h"

enum {
    DEFAULT_MEGABYTES = sizeof(void *) > 4 ? 3072 : 512,
    LEAST_MEGABYTES = 32,
    MOST_MEGABYTES = 1 << 20,
    STORED_PLIES = 4
};

const Option memory_options[] = {{"memory", OPT_INT(LEAST_MEGABYTES, MOST_MEGABYTES),
                                  "the most megabytes to use", DEFAULT(DEFAULT_MEGABYTES)},
                                 {0}};

const Option proving_options[] = {
    {"time", OPT_TIME, "give up after this many seconds"},
    {"nodes", OPT_NODES, "give up after making this many moves"},
    {"depth", OPT_DEPTH, "give up on needing a line of more than N plies"},
    {"threads", OPT_THREADS, "threads; every core, or one if only --depth or --nodes is given"},
    {"pieces", OPT_INT(0, SQUARE_COUNT), "the largest endgame tables to use; at least 4"},
    {0}};

// Made again only when the rules or the memory change.
typedef struct {
    int megabytes;
    Tables *tables;
    Prover *prover;
} ProverResources;

static void empty(void *state) {
    ProverResources *resources = state;
    prover_destroy(resources->prover);
    tables_close(resources->tables);
    *resources = (ProverResources){0};
}

static const SessionPart resources_kind = {sizeof(ProverResources), empty};

// A quarter is for the tables' cache, and an eighth for the program, its engines and its stacks.
static int working_megabytes(const ProverResources *resources) {
    return resources->megabytes - resources->megabytes / 4 - resources->megabytes / 8;
}

static ProverResources *open_tables(Request *request, const Rules *rules, Error *error) {
    int megabytes = request_int(request, "memory");
    ProverResources *resources = session_part(request->session, &resources_kind, error);
    if (!resources)
        return NULL;
    if (resources->tables && tables_rules(resources->tables) == rules &&
        resources->megabytes == megabytes)
        return resources;
    empty(resources);
    resources->megabytes = megabytes;
    TablesOptions options = request_tables_options(request, rules);
    options.cache_megabytes = megabytes / 4;
    resources->tables = tables_open(options, error);
    return resources->tables ? resources : NULL;
}

bool request_check_options(Request *request, const Rules *rules, CheckOptions *options,
                           Error *error) {
    const ProverResources *resources = open_tables(request, rules, error);
    if (!resources)
        return false;
    uint64_t positions = ((uint64_t)working_megabytes(resources) << 20) / PROOF_BYTES_A_POSITION;
    *options =
        (CheckOptions){resources->tables, positions < INT32_MAX ? (size_t)positions : INT32_MAX,
                       .progress = &request->progress};
    return true;
}

bool request_prover_options(Request *request, const Rules *rules, ProverOptions *options,
                            Error *error) {
    *options = (ProverOptions){.rules = rules,
                               .pieces = request_int_or(request, "pieces", TABLES_MAX_PIECES),
                               .threads = request_threads(request)};
    if (options->pieces < PROOF_LEAST_PIECES)
        return error_set(error, ERROR_USAGE,
                         "--pieces must be at least %d, so that the 13-count starts inside the "
                         "tables",
                         PROOF_LEAST_PIECES);
    ProverResources *resources = open_tables(request, rules, error);
    if (!resources)
        return false;
    options->tables = resources->tables;
    int even = min_int(options->pieces, tables_even_pieces(resources->tables));
    options->pieces = min_int(options->pieces, tables_complete_pieces(resources->tables));
    options->even = even > options->pieces ? even : 0;
    options->megabytes = working_megabytes(resources);
    return true;
}

Prover *request_prover(Request *request, const Rules *rules, Error *error) {
    ProverOptions wanted;
    if (!request_prover_options(request, rules, &wanted, error))
        return NULL;
    ProverResources *resources = session_part(request->session, &resources_kind, error);
    const ProverOptions *held = resources->prover ? prover_options(resources->prover) : NULL;
    if (held && held->pieces == wanted.pieces && held->even == wanted.even &&
        held->threads == wanted.threads) {
        prover_clear(resources->prover);
    } else {
        prover_destroy(resources->prover);
        resources->prover = prover_create(wanted, error);
    }
    return resources->prover;
}

ProofBudget request_budget(Request *request) {
    SearchRequest limits = request_limits(request, 0);
    return (ProofBudget){.nodes = limits.nodes,
                         .deadline = limits.seconds > 0 ? clock_seconds() + limits.seconds : 0,
                         .plies = limits.depth,
                         .progress = &request->progress};
}

bool request_batch_prover(Request *request, const Rules *rules, BatchProver *batch, Error *error) {
    batch->prover = request_prover(request, rules, error);
    batch->store = batch->prover ? request_resource(request, RESOURCE_PROVED, rules, error) : NULL;
    batch->budget = request_budget(request);
    return batch->store &&
           batch_open(batch, session_home(request->session),
                      request_int_or(request, "king-moves", rules->king_moves_limit), error);
}

bool request_keep_proof(Request *request, const Proof *proof, bool wanted, Error *error) {
    const char *path = request_text(request, "out");
    if (proof->count == 0)
        return true;
    Error problem;
    ProvedStore *store =
        request_resource(request, RESOURCE_PROVED, proof->strategies[0].claim.rules, &problem);
    if (!store || !proved_add(store, proof, STORED_PLIES, &problem))
        request_note(request, "the result is not remembered: %s", problem.message);
    return !path || !wanted || proof_save(proof, path, error);
}

bool request_can_keep_proof(const Request *request, Error *error) {
    const char *path = request_text(request, "out");
    File *file = path ? file_replace(path, error) : NULL;
    bool can = !path || file;
    file_close(file);
    return can;
}
