#include "server/job.h"

#include "base/threads.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNREAD = 1 << 20 }; // beyond this the verb waits for its client

typedef struct {
    struct MHD_Connection *connection;
    const atomic_bool *stopping;
    SessionPool *pool;
    Upload upload;
    Thread *thread;
    atomic_bool cancelled;

    Lock *lock; // guards the rest
    Text frames;
    size_t read; // of `frames`
    bool finished;
} ServerJob;

static bool still_wanted(void *context, const char *task, double done, double total) {
    (void)task, (void)done, (void)total;
    ServerJob *job = context;
    return !job->cancelled;
}

static bool add_frames(void *context, const void *bytes, size_t count, Error *error) {
    ServerJob *job = context;
    lock_acquire(job->lock);
    while (job->frames.length > MOST_UNREAD && !job->cancelled)
        lock_wait(job->lock, 0.05);
    text_add_bytes(&job->frames, bytes, count);
    bool added = text_check(&job->frames, error);
    lock_wake_all(job->lock);
    lock_release(job->lock);
    return added && (!job->cancelled || error_set(error, ERROR_CANCELLED, "the client has gone"));
}

static void run(void *context) {
    ServerJob *job = context;
    Wire wire = {.frames = {add_frames, job}, .going = {still_wanted, job}};
    Error error;
    if (upload_finish(&job->upload, &error))
        wire.session = session_pool_take(job->pool, &wire.going, &error);
    if (wire.session) {
        wire_answer(&wire, &job->upload.request);
        session_pool_give_back(job->pool, wire.session);
    } else {
        wire_refuse(&wire.frames, &error);
    }
    lock_acquire(job->lock);
    job->finished = true;
    lock_wake_all(job->lock);
    lock_release(job->lock);
}

// The lock is held. A search can be silent for minutes, so a failed write would tell us too late
// that the client has gone.
static ssize_t take_frames(ServerJob *job, char *bytes, size_t capacity) {
    while (!job->frames.length && !job->finished && !*job->stopping &&
           !system_peer_has_gone(socket_of(job->connection)))
        lock_wait(job->lock, 0.02);
    if (*job->stopping || !job->frames.length)
        return job->finished && !*job->stopping ? MHD_CONTENT_READER_END_OF_STREAM
                                                : MHD_CONTENT_READER_END_WITH_ERROR;
    size_t count = job->frames.length - job->read;
    count = count < capacity ? count : capacity;
    memcpy(bytes, job->frames.data + job->read, count);
    job->read += count;
    if (job->read == job->frames.length) {
        text_truncate(&job->frames, 0);
        job->read = 0;
        lock_wake_all(job->lock);
    }
    return (ssize_t)count;
}

// Time in which the client waits for us must not count as its own idleness.
static ssize_t read_frames(void *context, uint64_t position, char *bytes, size_t capacity) {
    (void)position;
    ServerJob *job = context;
    MHD_set_connection_option(job->connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    lock_acquire(job->lock);
    ssize_t count = take_frames(job, bytes, capacity);
    lock_release(job->lock);
    MHD_set_connection_option(job->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                              (unsigned)IDLE_SECONDS);
    return count;
}

static void end(void *context) {
    ServerJob *job = context;
    job->cancelled = true;
    if (job->thread)
        thread_join(job->thread);
    lock_destroy(job->lock);
    upload_free(&job->upload);
    text_free(&job->frames);
    free(job);
}

struct MHD_Response *job_start(struct MHD_Connection *connection, SessionPool *pool, Upload *upload,
                               const atomic_bool *stopping) {
    ServerJob *job = malloc(sizeof *job);
    if (!job)
        return NULL;
    *job = (ServerJob){connection, stopping, pool, *upload, .lock = lock_create()};
    *upload = (Upload){0};
    job->thread = job->lock ? thread_start(run, job) : NULL;
    struct MHD_Response *response =
        job->thread
            ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1 << 16, read_frames, job, end)
            : NULL;
    if (!response)
        end(job);
    return response;
}
