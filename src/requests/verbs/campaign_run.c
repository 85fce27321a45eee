#include "base/clock.h"
#include "notation/fen.h"
#include "proof/campaign/campaign.h"
#include "proof/manifest.h"
#include "requests/game_options.h"
#include "requests/proof_text.h"
#include "requests/prover_options.h"

#include <inttypes.h>

static bool read_options(Request *request, CampaignOptions *options, Error *error) {
    const Game *game = options->game;
    const Rules *rules = game->rules;
    if (game->counts.thirteen > 0 || game_result(game) == RESULT_DRAW ||
        !position_pieces(game->position, side_other(game->position.turn)))
        return error_set(error, ERROR_INPUT, "this position needs no campaign; use prove");
    if (!options->home)
        return error_set(error, ERROR_SYSTEM, "a campaign needs a folder; set SPEARHIT_HOME");
    if ((ranks_self(options->ranks) == 0 && !request_can_keep_proof(request, error)) ||
        !request_prover_options(request, rules, &options->prover, error))
        return false;
    options->budget = request_budget(request);
    if (options->budget.plies)
        return error_set(error, ERROR_USAGE,
                         "a campaign is limited by --time or --nodes, not --depth");
    if (options->ranks && !request_text(request, "threads"))
        options->prover.threads = 1;
    options->store = request_resource(request, RESOURCE_PROVED, rules, error);
    return options->store;
}

static void write_json(Text *out, Position root, const CampaignReport *report, double seconds) {
    json_begin_object(out, NULL);
    json_string(out, "fen", fen_of(root).text);
    bounds_json(out, proof_bounds(&report->proof));
    json_integer(out, "nodes", (int64_t)report->nodes);
    json_number(out, "seconds", seconds);
    json_integer(out, "jobs", (int64_t)report->jobs);
    json_integer(out, "workers", report->workers);
    json_integer(out, "total_nodes", (int64_t)report->total_nodes);
    json_integer(out, "total_jobs", (int64_t)report->total_jobs);
    json_string(out, "manifest", report->proof.count ? report->manifest.data : NULL);
    proof_figures_json(out, &report->proof);
    json_end_object(out);
}

static void write_text(Text *out, Position root, const CampaignReport *report, double seconds) {
    VerdictBounds bounds = proof_bounds(&report->proof);
    bounds_format(out, bounds, root.turn);
    text_format(out,
                "\nThis run: %" PRIu64 " jobs and %" PRIu64 " nodes in %.1f s. Workers: %d."
                "\nAll runs: %" PRIu64 " jobs and %" PRIu64 " nodes.",
                report->jobs, report->nodes, seconds, report->workers, report->total_jobs,
                report->total_nodes);
    proof_figures_format(out, &report->proof);
    if (report->proof.count > 0)
        text_format(out, "\nIts manifest is %s", report->manifest.data);
    if (report->too_slow)
        text_add(out, "\nThe jobs make a win that a limit could draw; prove looks for a quicker.");
    else if (verdict_within(bounds) == VERDICT_UNKNOWN)
        text_add(out, "\nThe same command goes on from here.");
}

static bool answer(Request *request, const Game *game, Error *error) {
    CampaignOptions options = {game, .home = session_home(request->session),
                               .job_nodes = request_count(request, "job-nodes")};
    if (!ranks_join(&options.ranks, error))
        return false;
    bool speaks = ranks_self(options.ranks) == 0;
    CampaignReport report = {0};
    bool done = ranks_agree(options.ranks, read_options(request, &options, error), error);
    double start = clock_seconds();
    done = done && campaign_run(options, &report, error);
    double seconds = clock_seconds() - start;
    ranks_leave(options.ranks);
    if (done && speaks) {
        bool exact = verdict_within(proof_bounds(&report.proof)) != VERDICT_UNKNOWN;
        done = !exact || !request_text(request, "out") ||
               manifest_join(&report.proof, campaign_check_options(&options), error) ||
               error_prefix(error, "the proof is whole and checked in %s, but --out is not written",
                            report.manifest.data);
        if (done)
            (request->style.json ? write_json : write_text)(&request->out, game->position, &report,
                                                            seconds);
        done = done && request_keep_proof(request, &report.proof, exact, error) &&
               request_end_line(request, error);
    }
    proof_free(&report.proof);
    text_free(&report.manifest);
    return done;
}

static const Option options[] = {
    PROOF_OUT_OPTION,
    {"job-nodes", OPT_NODES, "split a leaf that needs more", DEFAULT(10000000)},
    {"threads", OPT_THREADS, "workers in each process; every core, or one under mpirun"},
    {0}};

const Verb verb_campaign_run = {
    .name = "campaign run",
    .summary = "Prove a position in many jobs, on threads or Open MPI ranks",
    .details =
        "Each finished job is kept in SPEARHIT_HOME, and the same command goes on from them. "
        "The limits are for this run. Under mpirun every rank needs the endgame tables, and "
        "only the first writes.",
    .example = "spearhit campaign run --moves \"11-16 24-19 16-20 23-18 8-11\" --time 3600",
    .flags = VERB_LOCAL,
    .options = OPTIONS(options, game_options, proving_options, memory_options),
    .answer = "{fen: Fen, ...Bounds, nodes: int, seconds: number, jobs: int, workers: int, "
              "total_nodes: int, total_jobs: int, manifest: string?, ...ProofSize}",
    .run_game = answer};
