// Threads for a page whose host allows shared memory. A busy worker cannot start another, so the
// page starts helpers ahead (web/src/backend/helpers.ts), and each waits here for work.
#include "base/threads.h"

#include "platform/wasi_threads/futex.h"

#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(name)))

enum { IDLE, CLAIMED, WORKING, FINISHED };

struct Thread {
    atomic_int state;
    void (*work)(void *context);
    void *context;
};

struct Lock {
    atomic_int mutex;
    atomic_int wakings;
};

static Thread helpers[MAX_THREADS];
static atomic_int helper_count;

EXPORT("newStack") void *threads_new_stack(void);
EXPORT("serve") void threads_serve(void);

// Gives its top, or NULL.
void *threads_new_stack(void) {
    char *bottom = malloc(THREAD_STACK_BYTES);
    return bottom ? bottom + THREAD_STACK_BYTES : NULL;
}

static void set_state(Thread *thread, int state) {
    thread->state = state;
    futex_wake_all(&thread->state);
}

static void await_state(Thread *thread, int wanted) {
    for (int state; (state = thread->state) != wanted;)
        futex_wait(&thread->state, state, FUTEX_FOR_EVER);
}

void threads_serve(void) {
    for (Thread *self = &helpers[helper_count++];;) {
        await_state(self, WORKING);
        self->work(self->context);
        set_state(self, FINISHED);
    }
}

int threads_available(void) {
    return 1 + helper_count;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    for (Thread *thread = helpers; thread < helpers + helper_count; thread++) {
        int idle = IDLE;
        if (!atomic_compare_exchange_strong(&thread->state, &idle, CLAIMED))
            continue;
        thread->work = work;
        thread->context = context;
        set_state(thread, WORKING);
        return thread;
    }
    return NULL;
}

Thread *thread_start_apart(void (*work)(void *context), void *context) {
    return thread_start(work, context);
}

void thread_join(Thread *thread) {
    await_state(thread, FINISHED);
    thread->state = IDLE;
}

Lock *lock_create(void) {
    return calloc(1, sizeof(Lock));
}

void lock_destroy(Lock *lock) {
    free(lock);
}

void lock_acquire(Lock *lock) {
    mutex_acquire(&lock->mutex);
}

void lock_release(Lock *lock) {
    mutex_release(&lock->mutex);
}

void lock_wait(Lock *lock, double seconds) {
    int wakings = lock->wakings;
    lock_release(lock);
    futex_wait(&lock->wakings, wakings, seconds > 0 ? (int64_t)(seconds * 1e9) : 0);
    lock_acquire(lock);
}

void lock_wake_all(Lock *lock) {
    lock->wakings++;
    futex_wake_all(&lock->wakings);
}
