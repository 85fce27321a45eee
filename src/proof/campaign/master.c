#include "proof/campaign/master.h"

#include <inttypes.h>

// The first jobs are small, so that there are soon leaves for every worker.
enum { FIRST_JOB_NODES = 20000, JOB_SHARE = 8 };

bool master_open(CampaignMaster *master, const CampaignOptions *options, Side first_attacker,
                 CampaignReport *report, Error *error) {
    const ProverOptions *prover = &options->prover;
    Ledger *ledger = &master->ledger;
    size_t bytes = half_of_megabytes(prover->megabytes) / 2;
    *master = (CampaignMaster){
        options, report, .graph = {options->game, prover->tables, ledger, .most_bytes = bytes}};
    text_format(&master->folder, "%s/proofs/campaigns/", options->home);
    ledger_add_rules(&master->folder, prover->rules, options->game->king_moves_limit);
    text_format(&master->folder, "-%016" PRIx64, position_hash(options->game->position));
    text_format(&ledger->journal.path, "%s/ledger", text_string(&master->folder));
    text_format(&report->proof.folder, "%s/", text_string(&master->folder));
    text_format(&report->manifest, "%s/manifest.txt", text_string(&master->folder));
    Text lock = {0};
    text_format(&lock, "%s/lock", text_string(&master->folder));
    if (text_check(&master->folder, error) && text_check(&lock, error) &&
        text_check(&report->proof.folder, error) && text_check(&report->manifest, error) &&
        folder_make(master->folder.data, error))
        master->lock = file_lock(lock.data, false, error);
    text_free(&lock);
    return master->lock && ledger_open(ledger, prover->pieces, prover->even, error) &&
           master_graph_start(&master->graph,
                              ledger->searches ? ledger->last_attacker : first_attacker, error);
}

void master_close(CampaignMaster *master) {
    ledger_close(&master->ledger);
    file_close(master->lock);
    text_free(&master->folder);
    master_graph_free(&master->graph);
}

// An exact draw takes a second goal, with the other side attacking.
static bool end_goal(CampaignMaster *master, Error *error) {
    bool whole;
    if (!master_assemble(master, &whole, error) || !journal_save(&master->ledger.journal, error))
        return false;
    Side attacker = whole ? side_other(master->graph.attacker) : master->graph.attacker;
    master->finished = master->report->too_slow ||
                       verdict_within(proof_bounds(&master->report->proof)) != VERDICT_UNKNOWN;
    return master->finished || master_graph_start(&master->graph, attacker, error);
}

bool master_take(CampaignMaster *master, CampaignJob *job, Error *error) {
    MasterGraph *graph = &master->graph;
    uint32_t leaf = NO_LEAF;
    while (!master->finished) {
        if (!master_graph_take(graph, &leaf, error))
            return false;
        if (!numbers_are_solved(&graph->nodes.items[0].numbers))
            break;
        if (!end_goal(master, error))
            return false;
    }
    uint64_t nodes = FIRST_JOB_NODES + master->ledger.nodes / JOB_SHARE;
    if (leaf != NO_LEAF)
        *job = (CampaignJob){pn_min(nodes, master->options->job_nodes),
                             graph->nodes.items[leaf].position, graph->attacker, leaf,
                             graph->generation};
    return true;
}

// The file comes before the ledger's word for it, so that a crash between them loses only the job.
static bool keep_proof(CampaignMaster *master, const JobReport *report, const char *proof,
                       Error *error) {
    Text path = {0};
    text_format(&path, "%s/%s", master->folder.data,
                job_name_of(report->job.position, report->job.attacker).text);
    bool kept = text_check(&path, error) &&
                file_save(path.data, proof, report->proof_bytes, error) &&
                proved_note(master->options->store, report->job.position, report->proved, error);
    text_free(&path);
    return kept;
}

bool master_accept(CampaignMaster *master, const JobReport *report, const char *proof,
                   Error *error) {
    const CampaignJob *job = &report->job;
    if (report->failure.kind != ERROR_NONE)
        return error_set(error, report->failure.kind, "%s", report->failure.message);
    if (goal_is_solved(report->result) && !keep_proof(master, report, proof, error))
        return false;
    MoveList moves;
    proof_moves(master->graph.game->rules, job->position, &moves);
    for (int i = 0; report->result.status == GOAL_OPEN && i < moves.count; i++)
        ledger_note(&master->ledger, position_after(job->position, moves.moves[i]), job->attacker,
                    report->children[i]);
    if (report->result.status != GOAL_UNTRIED)
        ledger_note(&master->ledger, job->position, job->attacker, report->result);
    if (job->generation == master->graph.generation)
        master_graph_release(&master->graph, job->leaf);
    master->report->nodes += report->result.nodes;
    master->report->jobs++;
    return journal_save(&master->ledger.journal, error);
}
