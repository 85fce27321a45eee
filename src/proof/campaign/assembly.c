// Parts are joined deepest first, and the first move given for a position stays. Every part is
// closed, so play only ever passes from a part to an earlier one, and a win gains no cycle.
#include "proof/campaign/manager.h"
#include "proof/proof_file.h"

#include <inttypes.h>

typedef struct {
    Manager *manager;
    Strategy *strategy;
    CheckOptions check;
    PositionMap joined; // the roots of the jobs
    bool whole;
} Assembly;

void job_proof_path(const Manager *manager, Position position, Side attacker, Text *path) {
    text_format(path, "%s/%016" PRIx64 "-%s.proof", manager->folder.data, position_hash(position),
                side_key(attacker));
}

static bool add_choice(Assembly *assembly, Position position, uint32_t choice, Error *error) {
    PositionMap *choices = &assembly->strategy->choices;
    if (choices->entries.count >= assembly->check.most_positions)
        return error_set(error, ERROR_SYSTEM,
                         "every job is done, but the whole proof needs more than --memory allows");
    return position_map_find(choices, position) || position_map_add(choices, position, choice) ||
           error_out_of_memory(error);
}

static bool load_job(const Assembly *assembly, Position position, Proof *proof, Error *error) {
    Text path = {0};
    job_proof_path(assembly->manager, position, assembly->manager->trunk.attacker, &path);
    File *file = text_check(&path, error) ? file_open(path.data, error) : NULL;
    Source source = file ? file_source(file) : (Source){0};
    CheckReport report = {0};
    bool loaded = file && proof_read(&source, proof, &report, error) &&
                  proof_check(proof, assembly->check, &report, error);
    file_close(file);
    text_free(&path);
    const ProofClaim *claim = &proof->strategies[0].claim;
    return loaded && position_equal(claim->root, position) &&
           claim->side == assembly->strategy->claim.side &&
           claim->pieces <= assembly->strategy->claim.pieces;
}

static bool join_job(Assembly *assembly, Position position, Error *error) {
    if (position_map_find(&assembly->joined, position))
        return true;
    if (!position_map_add(&assembly->joined, position, 0))
        return error_out_of_memory(error);
    Proof proof = {0};
    Error failure = {0};
    bool loaded = load_job(assembly, position, &proof, &failure);
    bool joined = failure.kind != ERROR_CANCELLED || error_set(error, failure.kind, "interrupted");
    if (joined && !loaded) {
        ledger_note(&assembly->manager->ledger, position, assembly->manager->trunk.attacker,
                    (Outturn){FOUND_NOTHING, 0, {0, 0}});
        assembly->whole = false;
    }
    const PositionMap *choices = &proof.strategies[0].choices;
    for (size_t i = 0; loaded && joined && i < choices->entries.count; i++)
        joined = add_choice(assembly, choices->entries.items[i].position,
                            choices->entries.items[i].value, error);
    proof_free(&proof);
    return joined;
}

static bool join_below(Assembly *assembly, const TrunkNode *node, Error *error) {
    if (node->count == 0)
        return !node->by_job || join_job(assembly, node->position, error);
    Side side = assembly->strategy->claim.side;
    const TrunkNode *children = &assembly->manager->trunk.nodes.items[node->first];
    for (int i = 0; i < node->count; i++) {
        if (children[i].efforts[side] != 0)
            continue;
        if (!join_below(assembly, &children[i], error))
            return false;
        if (node->position.turn == side)
            return add_choice(assembly, node->position, (uint32_t)i, error);
    }
    return true;
}

bool manager_assemble(Manager *manager, Strategy *strategy, bool *whole, Error *error) {
    const CampaignOptions *options = manager->options;
    const TrunkNode *root = &manager->trunk.nodes.items[0];
    Side holder = root->efforts[BLACK] == 0 ? BLACK : WHITE;
    strategy->claim = (ProofClaim){options->prover.rules, root->position, holder,
                                   holder == manager->trunk.attacker, options->prover.pieces};
    Assembly assembly = {manager,
                         strategy,
                         {options->prover.tables,
                          campaign_manager_bytes(options) / 2 / PROOF_BYTES_A_POSITION,
                          options->budget.progress},
                         .whole = true};
    bool joined = join_below(&assembly, root, error);
    position_map_free(&assembly.joined);
    *whole = assembly.whole || !joined;
    return joined && (!assembly.whole ||
                      strategy_check(strategy, assembly.check, &manager->report->check, error));
}
