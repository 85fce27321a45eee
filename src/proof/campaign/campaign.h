// A campaign is a proof too large for one search. A master grows one graph from the root and hands
// its leaves to workers, which are threads in this process and in any other ranks. Each finished
// job goes to the disk at once, so killing any process loses only the jobs under way.
#pragma once

#include "base/ranks.h"
#include "proof/proved.h"
#include "proof/prover.h"

typedef struct {
    const Game *game;
    const char *home;     // the campaign has a folder in it; only rank 0 uses it
    ProvedStore *store;   // hears of each position that a job proves
    ProverOptions prover; // for this rank: `threads` is its workers, and they share `megabytes`
    Ranks *ranks;         // may be NULL
    uint64_t job_nodes;   // a leaf that needs more is split
    ProofBudget budget;   // the limits of this run, and its progress
} CampaignOptions;

// Only rank 0 gets one. It starts as {0}, and the caller frees its proof and its text.
typedef struct {
    Proof proof;   // checked; all that was proved, which may be nothing, or half of a draw
    Text manifest; // the file that holds it, unless it is empty
    bool too_slow; // the jobs make a win, but one that a limit could draw
    int workers;
    uint64_t nodes; // in this run
    uint64_t jobs;
    uint64_t total_nodes; // in every run
    uint64_t total_jobs;
} CampaignReport;

// For checking or joining its proof once it has ended.
static inline CheckOptions campaign_check_options(const CampaignOptions *options) {
    return (CheckOptions){options->prover.tables,
                          half_of_megabytes(options->prover.megabytes) / PROOF_BYTES_A_POSITION,
                          options->budget.progress, .game = options->game};
}

// Starts the campaign, or goes on with it. Every rank calls it.
bool campaign_run(CampaignOptions options, CampaignReport *report, Error *error);
