#include "server/lanes.h"

#include "base/threads.h"

#include <stdlib.h>

enum { LANE_COUNT = SEARCH_LANES + LIGHT_LANES };

typedef struct {
    Session *session;
    bool busy;
} Lane;

struct Lanes {
    Lock *lock;
    Lane all[LANE_COUNT]; // those for searches first
    int waiting_searches;
};

Lanes *lanes_create(const char *home, Error *error) {
    Lanes *lanes = calloc(1, sizeof *lanes);
    if (lanes)
        lanes->lock = lock_create();
    bool made = lanes && lanes->lock;
    for (int i = 0; made && i < LANE_COUNT; i++) {
        lanes->all[i].session = session_create(home, error);
        made = lanes->all[i].session != NULL;
    }
    if (made)
        return lanes;
    lanes_destroy(lanes);
    error_out_of_memory(error);
    return NULL;
}

void lanes_destroy(Lanes *lanes) {
    if (!lanes)
        return;
    for (int i = 0; i < LANE_COUNT; i++)
        session_destroy(lanes->all[i].session);
    if (lanes->lock)
        lock_destroy(lanes->lock);
    free(lanes);
}

// Always the first, whose hash table and tables are warm.
static Lane *free_lane(Lanes *lanes, bool search) {
    for (int i = search ? 0 : SEARCH_LANES; i < (search ? SEARCH_LANES : LANE_COUNT); i++)
        if (!lanes->all[i].busy)
            return &lanes->all[i];
    return NULL;
}

Session *lanes_take(Lanes *lanes, bool search, const Progress *going, Error *error) {
    lock_acquire(lanes->lock);
    Lane *lane = free_lane(lanes, search);
    bool crowded = search && lanes->waiting_searches >= MOST_WAITING_SEARCHES;
    lanes->waiting_searches += search;
    while (!lane && !crowded && !progress_cancelled(going)) {
        lock_wait(lanes->lock, 0.05);
        lane = free_lane(lanes, search);
    }
    lanes->waiting_searches -= search;
    if (lane)
        lane->busy = true;
    lock_release(lanes->lock);

    if (lane)
        return lane->session;
    if (crowded)
        error_set(error, ERROR_SYSTEM, "too many searches are waiting; stop one and try again");
    else
        error_set(error, ERROR_CANCELLED, "the request was cancelled");
    return NULL;
}

void lanes_give_back(Lanes *lanes, Session *session) {
    lock_acquire(lanes->lock);
    for (int i = 0; i < LANE_COUNT; i++)
        if (lanes->all[i].session == session)
            lanes->all[i].busy = false;
    lock_wake_all(lanes->lock);
    lock_release(lanes->lock);
}
