// One leaf's contest, as it passes between the manager and a worker. Ranks send these as bytes.
#pragma once

#include "proof/ledger.h"
#include "proof/proved.h"
#include "proof/prover.h"

typedef struct {
    uint64_t nodes; // 0 for no job
    Position position;
    Side attacker;
    uint32_t leaf;
    uint32_t planting; // of the trunk that the leaf is in
} Job;

typedef struct {
    Job job;
    Outturn outturn;
    Proved proved;                  // if it is settled
    uint64_t guesses[MAX_MOVES][2]; // if it is open: the efforts after each of `proof_moves`
    Error failure;
} JobReport;

// Adds the compact proof of a settled job to `proof`. A cancelled job finds nothing.
void job_run(Prover *prover, Job job, const Progress *progress, JobReport *report, Text *proof);
