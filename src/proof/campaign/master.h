// A campaign's master: it hands out the master graph's leaves as jobs, keeps what comes back in the
// campaign's folder, and writes the manifest that makes one proof of them.
#pragma once

#include "base/files.h"
#include "proof/campaign/campaign.h"
#include "proof/campaign/master_graph.h"

// Jobs and reports pass between ranks as bytes.
typedef struct {
    uint64_t nodes; // 0 for no job
    Position position;
    Side attacker;
    uint32_t leaf;
    uint32_t generation; // of the master graph that the leaf is in
} CampaignJob;

typedef struct {
    CampaignJob job;
    int worker;
    GoalResult result;
    GoalResult children[MAX_MOVES]; // if it is open: estimates, in the order of `proof_moves`
    ProvedFact proved;              // if it is solved
    size_t proof_bytes;             // of its compact proof, which follows the report
    Error failure;
} JobReport;

typedef struct {
    const CampaignOptions *options;
    CampaignReport *report;
    Text folder;
    File *lock;
    Ledger ledger;
    MasterGraph graph;
    bool finished;
} CampaignMaster;

// `first_attacker` is for a campaign that is new. To be closed even on failure.
bool master_open(CampaignMaster *master, const CampaignOptions *options, Side first_attacker,
                 CampaignReport *report, Error *error);
void master_close(CampaignMaster *master);

// The job has no nodes if there is nothing worth doing until another ends, or all is finished.
bool master_take(CampaignMaster *master, CampaignJob *job, Error *error);
// What the job found is on the disk on return.
bool master_accept(CampaignMaster *master, const JobReport *report, const char *proof,
                   Error *error);

typedef struct {
    char text[32];
} JobName;

// assembly.c: the file in the campaign's folder that keeps the proof of a job.
JobName job_name_of(Position position, Side attacker);
// Checks the manifest of a solved graph, adds it to the report and saves it. If a job's file is
// lost or damaged, it is struck from the ledger instead, and `*whole` is false.
bool master_assemble(CampaignMaster *master, bool *whole, Error *error);
