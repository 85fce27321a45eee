// Threads that share out numbered jobs, and the progress of the whole work that they belong to.
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    int threads;
    const Progress *progress; // may be NULL
    const char *task;
    double total;
    _Atomic uint64_t done;
} Crew;

// `thread` is below the crew's count.
typedef bool CrewJob(void *context, size_t job, int thread, Error *error);

// `threads` is 0 for every core.
void crew_start(Crew *crew, int threads, const Progress *progress);
// Runs each job once, starting them in order. Stops at the first failure, or when cancelled.
bool crew_run(Crew *crew, size_t jobs, CrewJob *run, void *context, Error *error);

static inline void crew_advance(Crew *crew, uint64_t amount) {
    atomic_fetch_add_explicit(&crew->done, amount, memory_order_relaxed);
}
