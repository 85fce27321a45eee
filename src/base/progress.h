// How long work reports and learns that it should stop.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    // Returns false to cancel. It is called by one thread at a time, often, and must be quick.
    // A `total` of 0 means unknown; a NULL `task` only asks whether to go on.
    bool (*report)(void *context, const char *task, double done, double total);
    void *context;
} Progress;

// `progress` may be NULL or empty.
static inline bool progress_report(const Progress *progress, const char *task, double done,
                                   double total) {
    return !progress || !progress->report || progress->report(progress->context, task, done, total);
}

static inline bool progress_cancelled(const Progress *progress) {
    return !progress_report(progress, NULL, 0, 0);
}
