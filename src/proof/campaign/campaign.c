// While the workers search, each rank's first thread takes part in rounds: rank 0 deals jobs to the
// idle workers, and gathers the reports of those that have finished.
#include "base/clock.h"
#include "proof/campaign/manager.h"
#include "proof/campaign/staff.h"

#include <stdlib.h>
#include <string.h>

#define ROUND_SECONDS 0.01

enum { OPINION_NODES = 50000 };

typedef struct {
    CampaignOptions options;
    bool leads;
    int workers; // in all ranks
    Staff *staff;
    Job *jobs;  // by worker: those dealt in this round
    bool *busy; // by worker; this and the manager are rank 0's
    Manager manager;
} Campaign;

static bool open_manager(Campaign *campaign, CampaignReport *report, Error *error) {
    ProverOptions alone = campaign->options.prover;
    alone.threads = 1;
    Prover *prover = prover_create(alone, error);
    if (!prover)
        return false;
    Position root = campaign->options.root;
    bool ahead = prover_opinion(prover, root, OPINION_NODES, &(Budget){0}) >= 0;
    prover_destroy(prover);
    return manager_open(&campaign->manager, &campaign->options,
                        ahead ? root.turn : side_other(root.turn), report, error);
}

// Every rank takes rank 0's number of workers and size of tables.
static bool prepare(Campaign *campaign, CampaignReport *report, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    ProverOptions *options = &campaign->options.prover;
    if (!ranks_broadcast(ranks, 0, &options->threads, sizeof options->threads, error) ||
        !ranks_broadcast(ranks, 0, &options->pieces, sizeof options->pieces, error))
        return false;
    if (options->pieces > tables_complete_pieces(options->tables))
        return error_set(error, ERROR_INPUT, "rank %d lacks the tables of %d pieces",
                         ranks_self(ranks), options->pieces);
    report->workers = campaign->workers = options->threads * ranks_count(ranks);
    campaign->jobs = calloc((size_t)campaign->workers, sizeof(Job));
    campaign->busy = calloc((size_t)campaign->workers, sizeof(bool));
    if (!campaign->jobs || !campaign->busy)
        return error_out_of_memory(error);
    if (campaign->leads && !open_manager(campaign, report, error))
        return false;
    ProverOptions shared = *options;
    shared.megabytes /= 2;
    campaign->staff = staff_create(shared, options->threads * ranks_self(ranks), error);
    return campaign->staff;
}

static bool deal(Campaign *campaign, bool *going, Error *error) {
    const Budget *budget = &campaign->options.budget;
    Manager *manager = &campaign->manager;
    for (int i = 0; i < campaign->workers; i++) {
        campaign->jobs[i] = (Job){0};
        if (!campaign->busy[i] && !manager_take(manager, &campaign->jobs[i], error))
            return false;
        campaign->busy[i] |= campaign->jobs[i].nodes > 0;
    }
    *going = !manager->finished && (!budget->nodes || manager->report->nodes < budget->nodes) &&
             (budget->deadline <= 0 || clock_seconds() < budget->deadline) &&
             progress_report(budget->progress, "Campaign, jobs:", (double)manager->report->jobs, 0);
    return true;
}

static bool accept_all(Campaign *campaign, const Text *bundle, Error *error) {
    for (size_t at = 0; at < bundle->length;) {
        Dispatch dispatch;
        memcpy(&dispatch, bundle->data + at, sizeof dispatch);
        Span proof = {bundle->data + at + sizeof dispatch, dispatch.proof_bytes};
        at += sizeof dispatch + proof.count;
        campaign->busy[dispatch.worker] = false;
        if (!manager_accept(&campaign->manager, &dispatch.report, proof, error))
            return false;
    }
    return true;
}

// Ranks sleep out the whole round, so that they wake together.
static bool collect(Campaign *campaign, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    Text own = {0};
    Text all = {0};
    if (ranks)
        clock_sleep(ROUND_SECONDS);
    staff_collect(campaign->staff, ranks ? 0 : ROUND_SECONDS, &own);
    bool collected =
        ranks_agree(ranks, text_check(&own, error), error) &&
        ranks_gather(ranks, own.data, own.length, &all, error) &&
        ranks_agree(ranks, !campaign->leads || accept_all(campaign, &all, error), error);
    text_free(&own);
    text_free(&all);
    return collected;
}

static bool run_rounds(Campaign *campaign, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    for (bool going = true;;) {
        if (!ranks_agree(ranks, !campaign->leads || deal(campaign, &going, error), error) ||
            !ranks_broadcast(ranks, 0, &going, sizeof going, error))
            return false;
        if (!going)
            return true;
        if (!ranks_broadcast(ranks, 0, campaign->jobs, (size_t)campaign->workers * sizeof(Job),
                             error))
            return false;
        staff_assign(campaign->staff, campaign->jobs);
        if (!collect(campaign, error))
            return false;
    }
}

bool campaign_run(CampaignOptions options, CampaignReport *report, Error *error) {
    Campaign campaign = {options, .leads = ranks_self(options.ranks) == 0};
    bool prepared = prepare(&campaign, report, error);
    bool ran =
        ranks_agree(options.ranks, prepared, error) && prepared && run_rounds(&campaign, error);
    staff_destroy(campaign.staff);
    report->total_nodes = campaign.manager.ledger.nodes;
    report->total_jobs = campaign.manager.ledger.searches;
    manager_close(&campaign.manager);
    free(campaign.jobs);
    free(campaign.busy);
    return ran;
}
