// A manifest is the top of a large proof. It leaves some positions to jobs, each of which is a
// proof in a file of its own. The checker takes them one at a time, so the whole is never in
// memory.
#pragma once

#include "proof/proof.h"

// `name` is that of a file in the proof's folder.
bool strategy_add_job(Strategy *strategy, Position position, const char *name, Error *error);
// Reads the job at one of the strategy's places, and makes sure that it makes the same claim about
// that position. The caller frees `job` even on failure.
bool manifest_read_job(const Proof *proof, const Strategy *strategy, Position position, Proof *job,
                       Error *error);
// Like `proof_check`, for a proof that may have jobs.
bool manifest_check(Proof *proof, CheckOptions options, Error *error);
// The same for one strategy, whose claim and jobs are set.
bool manifest_check_strategy(Proof *proof, Strategy *strategy, CheckOptions options, Error *error);
// Makes a checked proof hold its jobs' moves itself, and checks it again. That must fit in memory.
bool manifest_join(Proof *proof, CheckOptions options, Error *error);
