// Threads, from src/platform. A browser mostly has none: then `thread_start` fails, `threads_run`
// takes its workers in turn, and locks do nothing.
#pragma once

#include <stdbool.h>

enum { MAX_THREADS = 256 };
// Some systems' default is too small for a deep search.
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct Thread Thread;
// A mutex with one condition to wait on.
typedef struct Lock Lock;

// The processors that this process may use.
int threads_available(void);
// Calls `work` once for each index below `count`, side by side, and waits for all. Index 0 runs on
// the calling thread; one whose thread cannot start runs there afterwards.
void threads_run(int count, void (*work)(void *context, int index), void *context);

// NULL on failure.
Thread *thread_start(void (*work)(void *context), void *context);
// The same for a caller that will stay busy, so the thread is best begun on another processor.
Thread *thread_start_apart(void (*work)(void *context), void *context);
void thread_join(Thread *thread);

// NULL on failure.
Lock *lock_create(void);
void lock_destroy(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);
// Releases the held lock until `lock_wake_all` or the time is up, then takes it again.
void lock_wait(Lock *lock, double seconds);
void lock_wake_all(Lock *lock);
