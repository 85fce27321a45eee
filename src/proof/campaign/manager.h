// A campaign's manager: it hands out the trunk's leaves, keeps what comes back in the campaign's
// folder, and joins the jobs' proofs into one.
#pragma once

#include "base/files.h"
#include "proof/campaign/campaign.h"
#include "proof/campaign/job.h"
#include "proof/campaign/trunk.h"

typedef struct {
    const CampaignOptions *options;
    CampaignReport *report;
    Text folder;
    File *lock;
    Ledger ledger;
    Trunk trunk;
    uint32_t planting;
    bool finished;
} Manager;

// `first_attacker` is for a campaign that is new. To be closed even on failure.
bool manager_open(Manager *manager, const CampaignOptions *options, Side first_attacker,
                  CampaignReport *report, Error *error);
void manager_close(Manager *manager);

// The job has no nodes if there is nothing worth doing until another ends, or all is finished.
bool manager_take(Manager *manager, Job *job, Error *error);
// What the job found is on the disk on return.
bool manager_accept(Manager *manager, const JobReport *report, Span proof, Error *error);

// assembly.c: where the proof of a job is kept.
void job_proof_path(const Manager *manager, Position position, Side attacker, Text *path);
// Joins and checks the proof of a settled trunk. If a job's file is lost or damaged, it is struck
// from the ledger instead, and `*whole` is false.
bool manager_assemble(Manager *manager, Strategy *strategy, bool *whole, Error *error);
