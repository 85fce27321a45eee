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
#ifdef __GLIBC__
    bool sent_away;
    cpu_set_t allowed;
#endif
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

// Linux may leave a new thread waiting behind its parent for milliseconds while another processor
// is idle, which is most of a quick search. So it starts elsewhere, and is then free to move.
static void send_away(Thread *thread, pthread_attr_t *attributes) {
#ifdef __GLIBC__
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof thread->allowed, &thread->allowed) != 0)
        return;
    cpu_set_t others = thread->allowed;
    CPU_CLR((size_t)here, &others);
    thread->sent_away = CPU_COUNT(&others) > 0 &&
                        pthread_attr_setaffinity_np(attributes, sizeof others, &others) == 0;
#else
    (void)thread, (void)attributes;
#endif
}

static void *run_thread(void *context) {
    Thread *thread = context;
#ifdef __GLIBC__
    if (thread->sent_away)
        sched_setaffinity(0, sizeof thread->allowed, &thread->allowed);
#endif
    thread->work(thread->context);
    return NULL;
}

static Thread *start(void (*work)(void *context), void *context, bool apart) {
    Thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (!thread || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (Thread){.work = work, .context = context};
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    if (apart)
        send_away(thread, &attributes);
    if (pthread_create(&thread->handle, &attributes, run_thread, thread) != 0) {
        free(thread);
        thread = NULL;
    }
    pthread_attr_destroy(&attributes);
    return thread;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    return start(work, context, false);
}

Thread *thread_start_apart(void (*work)(void *context), void *context) {
    return start(work, context, true);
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
