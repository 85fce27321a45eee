// The processes that `mpirun` started together, from src/platform. NULL stands for a process that
// is alone, and every function accepts it. Those that take an Error are collective: every rank
// calls them, in the same order, from the thread that joined. A rank that waits for the others
// sleeps.
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef struct Ranks Ranks;

// Sets `*ranks` to NULL, at no cost, unless `mpirun` started this process among others. Fails if it
// did and this build has no MPI. A process can join only once.
bool ranks_join(Ranks **ranks, Error *error);
void ranks_leave(Ranks *ranks);

int ranks_count(const Ranks *ranks);
// From 0. Rank 0 is the one that speaks to the user.
int ranks_self(const Ranks *ranks);
// How many of `count` jobs fall to this rank when they are dealt in turn: job n to rank n % ranks.
size_t ranks_share(const Ranks *ranks, size_t count);

// Copies the bytes of rank `from` over those of the others.
bool ranks_broadcast(Ranks *ranks, int from, void *bytes, size_t count, Error *error);
// Adds every rank's bytes to `all`, on every rank, in the order of the ranks.
bool ranks_gather(Ranks *ranks, const void *bytes, size_t count, Text *all, Error *error);
// Waits for all. True if `succeeded` on every rank; otherwise every rank gets the error of the
// first that failed.
bool ranks_agree(Ranks *ranks, bool succeeded, Error *error);
