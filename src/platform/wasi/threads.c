// A worker is one thread: none can be started, and locks have nothing to guard.
#include "base/threads.h"

#include <stdlib.h>

int threads_available(void) {
    return 1;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    (void)work, (void)context;
    return NULL;
}

Thread *thread_start_apart(void (*work)(void *context), void *context) {
    return thread_start(work, context);
}

void thread_join(Thread *thread) {
    (void)thread;
}

Lock *lock_create(void) {
    return malloc(1);
}

void lock_destroy(Lock *lock) {
    free(lock);
}

void lock_acquire(Lock *lock) {
    (void)lock;
}

void lock_release(Lock *lock) {
    (void)lock;
}

void lock_wait(Lock *lock, double seconds) {
    (void)lock, (void)seconds;
}

void lock_wake_all(Lock *lock) {
    (void)lock;
}
