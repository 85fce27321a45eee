#include "proof/campaign/staff.h"

#include "base/number.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    Staff *staff;
    int number;
    Prover *prover;
    Thread *thread;
    Job job; // under the lock
} Hand;

struct Staff {
    Lock *lock;
    atomic_bool leaving;
    Text finished; // under the lock
    int count;
    Hand hands[MAX_THREADS];
};

static bool is_wanted(void *staff, const char *task, double done, double total) {
    (void)task, (void)done, (void)total;
    return !atomic_load(&((Staff *)staff)->leaving);
}

// The lock is held before and after.
static void do_job(Hand *hand) {
    Staff *staff = hand->staff;
    Job job = hand->job;
    lock_release(staff->lock);
    Dispatch dispatch = {.worker = hand->number};
    Text proof = {0};
    job_run(hand->prover, job, &(Progress){is_wanted, staff}, &dispatch.report, &proof);
    dispatch.proof_bytes = proof.length;
    lock_acquire(staff->lock);
    text_add_bytes(&staff->finished, &dispatch, sizeof dispatch);
    text_add_bytes(&staff->finished, text_string(&proof), proof.length);
    text_free(&proof);
    hand->job.nodes = 0;
    lock_wake_all(staff->lock);
}

static void serve(void *context) {
    Hand *hand = context;
    lock_acquire(hand->staff->lock);
    while (!atomic_load(&hand->staff->leaving)) {
        if (hand->job.nodes)
            do_job(hand);
        else
            lock_wait(hand->staff->lock, 1);
    }
    lock_release(hand->staff->lock);
}

static bool hire(Staff *staff, ProverOptions options, int first_worker, Error *error) {
    int count = options.threads;
    options.partners = count - 1;
    options.megabytes = max_int(options.megabytes / count, 1);
    options.threads = 1;
    staff->lock = lock_create();
    if (!staff->lock)
        return error_out_of_memory(error);
    while (staff->count < count) {
        Hand *hand = &staff->hands[staff->count];
        *hand =
            (Hand){staff, first_worker + staff->count++, .prover = prover_create(options, error)};
        if (!hand->prover)
            return false;
        options.partner = staff->hands[0].prover;
        hand->thread = thread_start(serve, hand);
        if (!hand->thread)
            return error_set(error, ERROR_SYSTEM, "cannot start a worker's thread");
    }
    return true;
}

Staff *staff_create(ProverOptions options, int first_worker, Error *error) {
    Staff *staff = calloc(1, sizeof *staff);
    if (staff ? hire(staff, options, first_worker, error) : error_out_of_memory(error))
        return staff;
    staff_destroy(staff);
    return NULL;
}

void staff_destroy(Staff *staff) {
    if (staff && staff->lock) {
        lock_acquire(staff->lock);
        atomic_store(&staff->leaving, true);
        lock_wake_all(staff->lock);
        lock_release(staff->lock);
        // The first goes last, as the others use its table.
        for (int i = staff->count - 1; i >= 0; i--) {
            if (staff->hands[i].thread)
                thread_join(staff->hands[i].thread);
            prover_destroy(staff->hands[i].prover);
        }
        lock_destroy(staff->lock);
        text_free(&staff->finished);
    }
    free(staff);
}

void staff_assign(Staff *staff, const Job *jobs) {
    lock_acquire(staff->lock);
    for (Hand *hand = staff->hands; hand < staff->hands + staff->count; hand++)
        if (jobs[hand->number].nodes)
            hand->job = jobs[hand->number];
    lock_wake_all(staff->lock);
    lock_release(staff->lock);
}

void staff_collect(Staff *staff, double seconds, Text *bundle) {
    lock_acquire(staff->lock);
    if (staff->finished.length == 0 && seconds > 0)
        lock_wait(staff->lock, seconds);
    text_add_bytes(bundle, text_string(&staff->finished), staff->finished.length);
    bundle->failed |= staff->finished.failed;
    text_truncate(&staff->finished, 0);
    lock_release(staff->lock);
}
