// While the workers search, each rank's first thread takes part in rounds: rank 0 deals jobs to the
// idle workers, and gathers the reports of those that have finished.
#include "base/clock.h"
#include "base/number.h"
#include "base/thread_pool.h"
#include "proof/campaign/master.h"
#include "proof/proof_file.h"

#include <stdlib.h>
#include <string.h>

#define ROUND_SECONDS 0.01

enum { OPINION_NODES = 50000 };

typedef struct {
    Prover *prover;
    PoolJob task;
    JobReport report;
    Text proof;
} CampaignWorker;

typedef struct {
    CampaignOptions options;
    bool leads;
    ThreadPool pool;
    CampaignWorker *workers; // this rank's
    CampaignJob *jobs;       // by worker, in all ranks: those dealt in this round
    bool *busy;              // likewise; this and the master are rank 0's
    CampaignMaster master;
} Campaign;

static bool run_job(void *context, size_t number, int thread, Error *error) {
    (void)thread, (void)error; // a failure goes to rank 0 in the report
    Campaign *campaign = context;
    CampaignWorker *worker = &campaign->workers[number];
    JobReport *report = &worker->report;
    CampaignJob job = report->job;
    ProofBudget budget = {.nodes = job.nodes, .progress = &campaign->pool.going};
    Proof proof = {0};
    Sink sink = sink_to_text(&worker->proof);
    prover_set_busy(worker->prover, true);
    Game game = game_restarted(campaign->options.game, job.position);
    prover_search(worker->prover, &game, job.attacker, &budget, &proof, &report->result,
                  &report->failure);
    // A job is done only with a strategy to show; otherwise it is split.
    if (report->result.by_limit)
        report->result.status = GOAL_OPEN;
    if (proof.count > 0) {
        report->proved = proved_by(&proof, 0, job.position);
        proof_write_compact(&proof, &sink, &report->failure);
    }
    MoveList moves;
    proof_moves(campaign->options.prover.rules, job.position, &moves);
    for (int i = 0; report->result.status == GOAL_OPEN && i < moves.count; i++) {
        game = game_restarted(&game, position_after(job.position, moves.moves[i]));
        report->children[i] = prover_estimate(worker->prover, &game, job.attacker);
    }
    prover_set_busy(worker->prover, false);
    report->proof_bytes = worker->proof.length;
    proof_free(&proof);
    return true;
}

// They share one node table, and half of the memory; the other half is the master's.
static bool create_provers(Campaign *campaign, Error *error) {
    ProverOptions each = campaign->options.prover;
    int count = each.threads;
    each.partners = count - 1;
    each.megabytes = max_int(each.megabytes / 2 / count, 1);
    each.threads = 1;
    pool_start(&campaign->pool, count, NULL);
    for (int i = 0; i < count; i++) {
        if (!(campaign->workers[i].prover = prover_create(each, error)))
            return false;
        each.partner = campaign->workers[0].prover;
    }
    return true;
}

// Every rank takes rank 0's number of workers and size of tables.
static bool prepare(Campaign *campaign, CampaignReport *report, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    ProverOptions *options = &campaign->options.prover;
    if (!ranks_broadcast(ranks, 0, &options->threads, sizeof options->threads, error) ||
        !ranks_broadcast(ranks, 0, &options->pieces, sizeof options->pieces, error) ||
        !ranks_broadcast(ranks, 0, &options->even, sizeof options->even, error))
        return false;
    if (options->pieces > tables_complete_pieces(options->tables) ||
        options->even > tables_even_pieces(options->tables))
        return error_set(error, ERROR_INPUT, "rank %d lacks the tables of %d pieces",
                         ranks_self(ranks), largest_leaf(options->pieces, options->even));
    report->workers = options->threads * ranks_count(ranks);
    campaign->workers = calloc((size_t)options->threads, sizeof(CampaignWorker));
    campaign->jobs = calloc((size_t)report->workers, sizeof(CampaignJob));
    campaign->busy = calloc((size_t)report->workers, sizeof(bool));
    if (!campaign->workers || !campaign->jobs || !campaign->busy)
        return error_out_of_memory(error);
    if (!create_provers(campaign, error))
        return false;
    Position root = campaign->options.game->position;
    int score = prover_opinion(campaign->workers[0].prover, root, OPINION_NODES, &(ProofBudget){0});
    return !campaign->leads || master_open(&campaign->master, &campaign->options,
                                           side_favoured(root, score), report, error);
}

static bool deal(Campaign *campaign, bool *going, Error *error) {
    const ProofBudget *budget = &campaign->options.budget;
    CampaignMaster *master = &campaign->master;
    for (int i = 0; i < master->report->workers; i++) {
        campaign->jobs[i] = (CampaignJob){0};
        if (!campaign->busy[i] && !master_take(master, &campaign->jobs[i], error))
            return false;
        campaign->busy[i] |= campaign->jobs[i].nodes > 0;
    }
    *going = !master->finished && (!budget->nodes || master->report->nodes < budget->nodes) &&
             (budget->deadline <= 0 || clock_seconds() < budget->deadline) &&
             progress_report(budget->progress, "Campaign, jobs:", (double)master->report->jobs, 0);
    return true;
}

static void start_jobs(Campaign *campaign) {
    for (int i = 0; i < campaign->pool.threads; i++) {
        int number = campaign->pool.threads * ranks_self(campaign->options.ranks) + i;
        CampaignWorker *worker = &campaign->workers[i];
        if (!campaign->jobs[number].nodes)
            continue;
        worker->report = (JobReport){campaign->jobs[number], .worker = number};
        worker->task = (PoolJob){run_job, campaign, .number = (size_t)i};
        pool_submit(&campaign->pool, &worker->task);
    }
}

static bool accept_all(Campaign *campaign, const Text *reports, Error *error) {
    JobReport report;
    for (size_t at = 0; at < reports->length; at += sizeof report + report.proof_bytes) {
        memcpy(&report, reports->data + at, sizeof report);
        campaign->busy[report.worker] = false;
        if (!master_accept(&campaign->master, &report, reports->data + at + sizeof report, error))
            return false;
    }
    return true;
}

// Ranks sleep out the whole round, so that they wake together.
static bool collect(Campaign *campaign, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    if (ranks)
        clock_sleep(ROUND_SECONDS);
    else
        pool_wait_any(&campaign->pool, ROUND_SECONDS);
    Text own = {0};
    Text all = {0};
    for (int i = 0; i < campaign->pool.threads; i++) {
        CampaignWorker *worker = &campaign->workers[i];
        if (!atomic_exchange(&worker->task.done, false))
            continue;
        text_add_bytes(&own, &worker->report, sizeof worker->report);
        text_add_bytes(&own, text_string(&worker->proof), worker->proof.length);
        text_free(&worker->proof);
    }
    bool collected =
        ranks_agree(ranks, text_check(&own, error), error) &&
        ranks_gather(ranks, own.data, own.length, &all, error) &&
        ranks_agree(ranks, !campaign->leads || accept_all(campaign, &all, error), error);
    text_free(&own);
    text_free(&all);
    return collected;
}

static bool run_rounds(Campaign *campaign, int workers, Error *error) {
    Ranks *ranks = campaign->options.ranks;
    for (bool going = true;;) {
        if (!ranks_agree(ranks, !campaign->leads || deal(campaign, &going, error), error) ||
            !ranks_broadcast(ranks, 0, &going, sizeof going, error))
            return false;
        if (!going)
            return true;
        if (!ranks_broadcast(ranks, 0, campaign->jobs, (size_t)workers * sizeof(CampaignJob),
                             error))
            return false;
        start_jobs(campaign);
        if (!collect(campaign, error))
            return false;
    }
}

bool campaign_run(CampaignOptions options, CampaignReport *report, Error *error) {
    Campaign campaign = {options, .leads = ranks_self(options.ranks) == 0};
    bool prepared = prepare(&campaign, report, error);
    bool ran = ranks_agree(options.ranks, prepared, error) && prepared &&
               run_rounds(&campaign, report->workers, error);
    pool_stop(&campaign.pool);
    // The first goes last, as the others use its node table.
    for (int i = campaign.pool.threads - 1; i >= 0; i--) {
        prover_destroy(campaign.workers[i].prover);
        text_free(&campaign.workers[i].proof);
    }
    report->total_nodes = campaign.master.ledger.nodes;
    report->total_jobs = campaign.master.ledger.searches;
    master_close(&campaign.master);
    free(campaign.workers);
    free(campaign.jobs);
    free(campaign.busy);
    return ran;
}
