// Threads that share out numbered jobs, and the progress of the whole work that they belong to.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct Shift Shift;

typedef struct {
    int threads;
    const Progress *progress; // may be NULL
    const char *task;
    double total;
    _Atomic uint64_t done;

    // The helpers last from one run to the next, since a run may take under a millisecond.
    Thread *helpers[MAX_THREADS];
    int hired;
    atomic_int numbered;
    Lock *lock;           // only to sleep on
    Shift *shift;         // the run under way; a shift that is NULL dismisses them
    atomic_uint shifts;   // how many have been given out
    atomic_uint finished; // how many shifts the helpers have ended, all told
    unsigned owed;        // what that will come to
} Crew;

// `thread` is below the crew's count.
typedef bool CrewJob(void *context, size_t job, int thread, Error *error);

// `threads` is 0 for every core. The crew must stay where it is until it is dismissed.
void crew_start(Crew *crew, int threads, const Progress *progress);
void crew_dismiss(Crew *crew);
// Runs each job once, starting them in order. Stops at the first failure, or when cancelled.
bool crew_run(Crew *crew, size_t jobs, CrewJob *run, void *context, Error *error);

static inline void crew_advance(Crew *crew, uint64_t amount) {
    atomic_fetch_add_explicit(&crew->done, amount, memory_order_relaxed);
}
