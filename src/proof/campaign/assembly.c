// Reads a manifest out of the solved master graph. Moves are taken deepest first, and the first
// that is given for a position stays, so a win gains no cycle where kings' steps transpose.
#include "proof/campaign/master.h"
#include "proof/manifest.h"
#include "proof/proof_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    CampaignMaster *master;
    Proof *proof;
    Strategy strategy;
    CheckOptions check;
    bool *visited; // by node
    bool whole;
} ProofAssembly;

JobName job_name_of(Position position, Side attacker) {
    JobName name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "-%s.proof", position_hash(position),
             side_key(attacker));
    return name;
}

static void strike_out(ProofAssembly *assembly, Position position) {
    CampaignMaster *master = assembly->master;
    ledger_note(&master->ledger, position, master->graph.attacker,
                (GoalResult){.status = GOAL_UNTRIED});
    assembly->whole = false;
}

// Each file is read now, so that one pass finds all that are lost or damaged.
static bool add_job(ProofAssembly *assembly, Position position, Error *error) {
    JobName name = job_name_of(position, assembly->master->graph.attacker);
    if (!strategy_add_job(&assembly->strategy, position, name.text, error))
        return false;
    Proof job = {0};
    if (!manifest_read_job(assembly->proof, &assembly->strategy, position, &job, NULL))
        strike_out(assembly, position);
    proof_free(&job);
    return true;
}

static bool add_below(ProofAssembly *assembly, uint32_t index, Error *error) {
    const MasterGraph *graph = &assembly->master->graph;
    const MasterNode *node = &graph->nodes.items[index];
    Side side = assembly->strategy.claim.side;
    if (assembly->visited[index])
        return true;
    assembly->visited[index] = true;
    if (node->count == 0)
        return !node->by_job || add_job(assembly, node->position, error);
    for (int i = 0; i < node->count; i++) {
        uint32_t child = master_child(graph, node, i);
        if (graph->nodes.items[child].numbers.pn[side] != 0)
            continue;
        if (!add_below(assembly, child, error))
            return false;
        if (node->position.turn == side)
            return position_map_insert(&assembly->strategy.choices, node->position, (uint32_t)i) ||
                   error_out_of_memory(error);
    }
    return true;
}

// A job that fails only with the counts that it is reached with would come out the same again.
static bool fails_alone(const ProofAssembly *assembly, Position position) {
    Proof job = {0};
    Game game = game_restarted(assembly->check.game, position);
    CheckOptions alone = assembly->check;
    alone.game = &game;
    bool read = manifest_read_job(assembly->proof, &assembly->strategy, position, &job, NULL);
    bool fails = !read || (!proof_check(&job, alone, NULL) && job.check.flaw != FLAW_NONE);
    proof_free(&job);
    return fails;
}

static bool check(ProofAssembly *assembly, Error *error) {
    Proof *proof = assembly->proof;
    CheckReport before = proof->check;
    Error failure;
    if (manifest_check_strategy(proof, &assembly->strategy, assembly->check, &failure)) {
        proof_take(proof, &assembly->strategy);
        return true;
    }
    CheckReport failed = proof->check;
    proof->check = before;
    if (failed.flaw != FLAW_NONE && position_occupied(failed.failed_job) &&
        fails_alone(assembly, failed.failed_job))
        strike_out(assembly, failed.failed_job);
    else if (failed.flaw == FLAW_LIMIT)
        assembly->master->report->too_slow = true;
    else
        return error_set(error, failure.kind, "%s", failure.message);
    return true;
}

static bool save(const CampaignReport *report, Error *error) {
    return report->proof.count == 0 || proof_save(&report->proof, report->manifest.data, error);
}

bool master_assemble(CampaignMaster *master, bool *whole, Error *error) {
    const CampaignOptions *options = master->options;
    const MasterGraph *graph = &master->graph;
    const MasterNode *root = &graph->nodes.items[0];
    Side holder = root->numbers.pn[BLACK] == 0 ? BLACK : WHITE;
    ProofAssembly assembly = {
        master,
        &master->report->proof,
        {.claim = {options->prover.rules, root->position, holder, holder == graph->attacker,
                   options->prover.pieces, options->prover.even}},
        campaign_check_options(options),
        calloc(graph->nodes.count, sizeof(bool)),
        .whole = true};
    // The workers keep their half of the memory, and the graph its share of the rest.
    assembly.check.most_positions /= 2;
    bool done = (assembly.visited ? add_below(&assembly, 0, error) : error_out_of_memory(error)) &&
                (!assembly.whole || (check(&assembly, error) && save(master->report, error)));
    strategy_free(&assembly.strategy);
    free(assembly.visited);
    *whole = assembly.whole;
    return done;
}
