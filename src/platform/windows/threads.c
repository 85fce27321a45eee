#include "base/threads.h"

#include "base/number.h"
#include "platform/windows/native.h"

#include <process.h>
#include <stdlib.h>

struct Thread {
    HANDLE handle;
    void (*work)(void *context);
    void *context;
};

struct Lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
};

int threads_available(void) {
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return clamp_int(__builtin_popcountll(allowed), 1, MAX_THREADS);
}

static unsigned WINAPI run_thread(void *context) {
    Thread *thread = context;
    thread->work(thread->context);
    return 0;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.work = work, .context = context};
    thread->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, run_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

Thread *thread_start_apart(void (*work)(void *context), void *context) {
    return thread_start(work, context);
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

Lock *lock_create(void) {
    Lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (Lock){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return lock;
}

void lock_destroy(Lock *lock) {
    free(lock);
}

void lock_acquire(Lock *lock) {
    AcquireSRWLockExclusive(&lock->mutex);
}

void lock_release(Lock *lock) {
    ReleaseSRWLockExclusive(&lock->mutex);
}

void lock_wait(Lock *lock, double seconds) {
    SleepConditionVariableSRW(&lock->condition, &lock->mutex, milliseconds_from(seconds), 0);
}

void lock_wake_all(Lock *lock) {
    WakeAllConditionVariable(&lock->condition);
}
