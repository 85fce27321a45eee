// One process's workers, each a thread with a prover of its own. They share what they learn.
#pragma once

#include "proof/campaign/job.h"

typedef struct Staff Staff;

// What precedes each job's proof in a bundle of reports.
typedef struct {
    JobReport report;
    int worker;
    size_t proof_bytes;
} Dispatch;

// `options.threads` workers, numbered from `first_worker`, share `options.megabytes`.
Staff *staff_create(ProverOptions options, int first_worker, Error *error);
// Cancels the jobs under way. `staff` may be NULL.
void staff_destroy(Staff *staff);

// `jobs` is indexed by the workers' numbers. Each of this staff that has a job there must be idle.
void staff_assign(Staff *staff, const Job *jobs);
// Waits up to `seconds` for a job to end, and adds a Dispatch and a proof for each that has.
void staff_collect(Staff *staff, double seconds, Text *bundle);
