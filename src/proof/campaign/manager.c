#include "proof/campaign/manager.h"

#include <inttypes.h>
#include <stdlib.h>

// The first jobs are small, so that there are soon leaves for every worker.
enum { FIRST_JOB_NODES = 20000, JOB_SHARE = 8 };

static bool plant(Manager *manager, Side attacker, Error *error) {
    manager->planting++;
    return trunk_plant(&manager->trunk, manager->options->root, attacker, error);
}

bool manager_open(Manager *manager, const CampaignOptions *options, Side first_attacker,
                  CampaignReport *report, Error *error) {
    const ProverOptions *prover = &options->prover;
    *manager =
        (Manager){options, report,
                  .trunk = {prover->rules, prover->tables, &manager->ledger,
                            .most_nodes = campaign_manager_bytes(options) / 4 / sizeof(TrunkNode)}};
    text_format(&manager->folder, "%s/proofs/campaigns/%s-%016" PRIx64, options->home,
                prover->rules->name, position_hash(options->root));
    Text lock = {0};
    text_format(&lock, "%s/lock", text_string(&manager->folder));
    if (text_check(&manager->folder, error) && text_check(&lock, error) &&
        folder_make(manager->folder.data, error))
        manager->lock = file_lock(lock.data, false, error);
    text_free(&lock);
    Ledger *ledger = &manager->ledger;
    return manager->lock &&
           ledger_open(ledger, manager->folder.data, "ledger", prover->pieces, error) &&
           plant(manager, ledger->searches ? ledger->last_attacker : first_attacker, error);
}

void manager_close(Manager *manager) {
    ledger_close(&manager->ledger);
    file_close(manager->lock);
    text_free(&manager->folder);
    free(manager->trunk.nodes.items);
}

// An exact draw takes a second contest, with the other side attacking.
static bool end_contest(Manager *manager, Error *error) {
    Strategy strategy = {0};
    bool whole;
    if (!manager_assemble(manager, &strategy, &whole, error) || !whole) {
        strategy_free(&strategy);
        return !whole && ledger_save(&manager->ledger, error) &&
               plant(manager, manager->trunk.attacker, error);
    }
    Proof *proof = &manager->report->proof;
    proof_add(proof, strategy);
    manager->finished = bounds_verdict(proof_bounds(proof)) != VERDICT_UNKNOWN;
    return manager->finished || plant(manager, side_other(manager->trunk.attacker), error);
}

static uint64_t job_nodes(const Manager *manager) {
    return effort_min(FIRST_JOB_NODES + manager->ledger.nodes / JOB_SHARE,
                      manager->options->job_nodes);
}

bool manager_take(Manager *manager, Job *job, Error *error) {
    Trunk *trunk = &manager->trunk;
    *job = (Job){.leaf = NO_LEAF};
    while (!manager->finished) {
        if (!trunk_take(trunk, &job->leaf, error))
            return false;
        if (!trunk_is_settled(trunk))
            break;
        if (!end_contest(manager, error))
            return false;
    }
    if (job->leaf != NO_LEAF)
        *job = (Job){job_nodes(manager), trunk->nodes.items[job->leaf].position, trunk->attacker,
                     job->leaf, manager->planting};
    return true;
}

static void note_guesses(Manager *manager, const JobReport *report) {
    Position position = report->job.position;
    MoveList moves;
    proof_moves(manager->trunk.rules, position, &moves);
    for (int i = 0; i < moves.count; i++)
        ledger_note(
            &manager->ledger, position_after(position, moves.moves[i]), report->job.attacker,
            (Outturn){FOUND_GUESS, 0, {report->guesses[i][BLACK], report->guesses[i][WHITE]}});
}

// The file comes before the ledger's word for it, so that a crash between them loses only the job.
static bool keep_proof(Manager *manager, const JobReport *report, Span proof, Error *error) {
    Text path = {0};
    job_proof_path(manager, report->job.position, report->job.attacker, &path);
    bool kept = text_check(&path, error) && file_save(path.data, proof.bytes, proof.count, error) &&
                proved_note(manager->options->store, report->job.position, report->proved, error);
    text_free(&path);
    return kept;
}

bool manager_accept(Manager *manager, const JobReport *report, Span proof, Error *error) {
    if (report->failure.kind != ERROR_NONE)
        return error_set(error, report->failure.kind, "%s", report->failure.message);
    if (outturn_is_settled(report->outturn) && !keep_proof(manager, report, proof, error))
        return false;
    if (report->outturn.kind == FOUND_OPEN)
        note_guesses(manager, report);
    if (report->outturn.kind != FOUND_NOTHING)
        ledger_note(&manager->ledger, report->job.position, report->job.attacker, report->outturn);
    if (report->job.planting == manager->planting)
        trunk_release(&manager->trunk, report->job.leaf);
    manager->report->nodes += report->outturn.nodes;
    manager->report->jobs++;
    return ledger_save(&manager->ledger, error);
}
