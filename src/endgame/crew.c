#include "endgame/crew.h"

#include "base/number.h"
#include "base/threads.h"

typedef struct {
    Crew *crew;
    size_t jobs;
    CrewJob *run;
    void *context;
    Error *error;
    atomic_size_t next;
    atomic_bool failed;
} Shift;

void crew_start(Crew *crew, int threads, const Progress *progress) {
    *crew = (Crew){.threads = threads > 0 ? min_int(threads, MAX_THREADS) : threads_available(),
                   .progress = progress};
}

static bool report(const Crew *crew, Error *error) {
    double done = (double)atomic_load_explicit(&crew->done, memory_order_relaxed);
    return progress_report(crew->progress, crew->task, done < crew->total ? done : crew->total,
                           crew->total) ||
           error_set(error, ERROR_CANCELLED, "interrupted");
}

static void work(void *context, int thread) {
    Shift *shift = context;
    Error error;
    while (!atomic_load(&shift->failed)) {
        size_t job = atomic_fetch_add(&shift->next, 1);
        if (job >= shift->jobs)
            return;
        bool done = (thread != 0 || report(shift->crew, &error)) &&
                    shift->run(shift->context, job, thread, &error);
        if (!done && !atomic_exchange(&shift->failed, true) && shift->error)
            *shift->error = error;
    }
}

bool crew_run(Crew *crew, size_t jobs, CrewJob *run, void *context, Error *error) {
    Shift shift = {.crew = crew, .jobs = jobs, .run = run, .context = context, .error = error};
    if (jobs > 0)
        threads_run(jobs < (size_t)crew->threads ? (int)jobs : crew->threads, work, &shift);
    return !atomic_load(&shift.failed);
}
