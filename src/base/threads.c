// The part of threads.h that is the same on every system.
#include "base/threads.h"

#include <assert.h>
#include <stddef.h>

typedef struct {
    void (*work)(void *context, int index);
    void *context;
    int index;
    Thread *thread;
} Worker;

static void run_worker(void *context) {
    Worker *worker = context;
    worker->work(worker->context, worker->index);
}

void threads_run(int count, void (*work)(void *context, int index), void *context) {
    assert(count <= MAX_THREADS);
    Worker workers[MAX_THREADS];
    for (int i = 0; i < count; i++) {
        workers[i] = (Worker){work, context, i, NULL};
        if (i > 0)
            workers[i].thread = thread_start_apart(run_worker, &workers[i]);
    }
    for (int i = 0; i < count; i++) {
        if (workers[i].thread)
            thread_join(workers[i].thread);
        else
            run_worker(&workers[i]);
    }
}
