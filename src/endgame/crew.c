#include "endgame/crew.h"

#include "base/clock.h"
#include "base/number.h"

#define WATCH_SECONDS 0.001
#define SLEEP_SECONDS 60

struct Shift {
    Crew *crew;
    size_t jobs;
    CrewJob *run;
    void *context;
    Error *error;
    atomic_size_t next;
    atomic_bool failed;
};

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

static void work(Shift *shift, int thread) {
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

// Watches for a moment before it sleeps, since waking can take longer than a whole run.
static void await_count(Crew *crew, atomic_uint *counter, unsigned count) {
    for (double until = clock_seconds() + WATCH_SECONDS; clock_seconds() < until;)
        if (atomic_load(counter) == count)
            return;
    lock_acquire(crew->lock);
    while (atomic_load(counter) != count)
        lock_wait(crew->lock, SLEEP_SECONDS);
    lock_release(crew->lock);
}

static void raise_count(Crew *crew, atomic_uint *counter) {
    lock_acquire(crew->lock);
    atomic_fetch_add(counter, 1);
    lock_wake_all(crew->lock);
    lock_release(crew->lock);
}

static void help(void *context) {
    Crew *crew = context;
    int thread = atomic_fetch_add(&crew->numbered, 1) + 1;
    for (unsigned next = 1;; next++) {
        await_count(crew, &crew->shifts, next);
        if (!crew->shift)
            return;
        work(crew->shift, thread);
        raise_count(crew, &crew->finished);
    }
}

// A crew that cannot get all its threads does with those that it has.
static void hire(Crew *crew) {
    crew->lock = lock_create();
    while (crew->lock && crew->hired + 1 < crew->threads &&
           (crew->helpers[crew->hired] = thread_start(help, crew)))
        crew->hired++;
}

bool crew_run(Crew *crew, size_t jobs, CrewJob *run, void *context, Error *error) {
    Shift shift = {.crew = crew, .jobs = jobs, .run = run, .context = context, .error = error};
    if (!crew->lock && jobs > 1)
        hire(crew);
    bool helped = crew->hired > 0 && jobs > 1;
    if (helped) {
        crew->shift = &shift;
        crew->owed += (unsigned)crew->hired;
        raise_count(crew, &crew->shifts);
    }
    work(&shift, 0);
    if (helped)
        await_count(crew, &crew->finished, crew->owed);
    crew->shift = NULL;
    return !atomic_load(&shift.failed);
}

void crew_dismiss(Crew *crew) {
    if (crew->hired > 0)
        raise_count(crew, &crew->shifts);
    while (crew->hired > 0)
        thread_join(crew->helpers[--crew->hired]);
    lock_destroy(crew->lock);
}
