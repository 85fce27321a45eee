#include "base/threads.h"

#include "base/clock.h"
#include "base/number.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct Thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

struct Lock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

int threads_available(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return clamp_int(CPU_COUNT(&allowed), 1, MAX_THREADS);
#endif
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
}

static void *run_thread(void *context) {
    Thread *thread = context;
    thread->work(thread->context);
    return NULL;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (!thread || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (Thread){.work = work, .context = context};
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    if (pthread_create(&thread->handle, &attributes, run_thread, thread) != 0) {
        free(thread);
        thread = NULL;
    }
    pthread_attr_destroy(&attributes);
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

Lock *lock_create(void) {
    Lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (Lock){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return lock;
}

void lock_destroy(Lock *lock) {
    if (!lock)
        return;
    pthread_cond_destroy(&lock->condition);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void lock_acquire(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock, double seconds) {
    const double longest = 1e8;
    double until = clock_calendar_seconds() + (seconds < longest ? seconds : longest);
    time_t whole = (time_t)until;
    struct timespec deadline = {whole, (long)((until - (double)whole) * 1e9)};
    pthread_cond_timedwait(&lock->condition, &lock->mutex, &deadline);
}

void lock_wake_all(Lock *lock) {
    pthread_cond_broadcast(&lock->condition);
}
