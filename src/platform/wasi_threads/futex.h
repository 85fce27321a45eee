// Waiting on a word of shared memory, and a mutex made from that.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { FUTEX_FOR_EVER = -1 };
enum { MUTEX_FREE, MUTEX_HELD, MUTEX_WANTED };

// Returns at once unless the word holds `value`.
static inline void futex_wait(atomic_int *word, int value, int64_t nanoseconds) {
    __builtin_wasm_memory_atomic_wait32((int *)word, value, nanoseconds);
}

static inline void futex_wake_all(atomic_int *word) {
    __builtin_wasm_memory_atomic_notify((int *)word, UINT32_MAX);
}

static inline void mutex_acquire(atomic_int *mutex) {
    int state = MUTEX_FREE;
    if (!atomic_compare_exchange_strong(mutex, &state, MUTEX_HELD))
        while (atomic_exchange(mutex, MUTEX_WANTED) != MUTEX_FREE)
            futex_wait(mutex, MUTEX_WANTED, FUTEX_FOR_EVER);
}

static inline void mutex_release(atomic_int *mutex) {
    if (atomic_exchange(mutex, MUTEX_FREE) == MUTEX_WANTED)
        futex_wake_all(mutex);
}
