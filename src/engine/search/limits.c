// Time management, and the other limits that stop a search.
#include "base/clock.h"
#include "base/number.h"
#include "engine/search/worker.h"

#include <math.h>

// Under half a millisecond. A team looks more often, since each depth may be overtaken.
enum { POLL_NODES = 2048, TEAM_POLL_NODES = 256 };

static double elapsed(const Search *search) {
    return clock_seconds() - search->started;
}

static bool limit_is_met(const Search *search, uint64_t nodes) {
    const SearchRequest *request = search->request;
    return (request->nodes && nodes >= request->nodes) ||
           (request->stop && atomic_load(request->stop)) ||
           (request->seconds > 0 && elapsed(search) >= request->seconds);
}

void worker_poll(SearchWorker *worker) {
    Search *search = worker->search;
    uint64_t fresh = worker->nodes - worker->reported_nodes;
    uint64_t nodes = atomic_fetch_add(&search->nodes, fresh) + fresh;
    worker->reported_nodes = worker->nodes;
    if (worker->index == 0 && worker->may_stop &&
        (limit_is_met(search, nodes) || progress_cancelled(search->request->progress)))
        atomic_store(&search->stop, true);
    // The others also watch the limits, in case the first is waiting for a processor.
    worker->stopped = atomic_load(&search->stop) ||
                      (worker->index > 0 && limit_is_met(search, nodes)) ||
                      (search->team && atomic_load(&search->team->depth) >= worker->depth);
    uint64_t interval = search->team ? TEAM_POLL_NODES : POLL_NODES;
    uint64_t limit = search->request->nodes;
    bool limit_is_near = limit > nodes && limit - nodes < interval;
    worker->next_poll = worker->nodes + (limit_is_near ? limit - nodes : interval);
}

bool worker_may_deepen(const SearchWorker *worker, int stability) {
    const Search *search = worker->search;
    double soft = search->request->soft_seconds;
    if (soft <= 0)
        return true;
    // A best move that has just changed deserves more time than one that never does.
    return search->root_moves->count > 1 &&
           elapsed(search) < soft * (1.4 - 0.1 * min_int(stability, 6));
}

void search_request_from_clock(SearchRequest *request, double remaining, double increment,
                               int moves_to_go) {
    const int usual_moves_left = 20;
    const double reserve = 0.02; // for the answer to arrive
    const double least = 0.0005;
    double usable = remaining > 2 * reserve ? remaining - reserve : remaining / 2;
    int moves = moves_to_go > 0 ? min_int(moves_to_go, usual_moves_left) : usual_moves_left;
    double share = usable / moves + increment;
    double most = moves == 1 ? 0.9 * usable : usable / 2;
    request->seconds = fmax(fmin(3 * share, most), least);
    request->soft_seconds = fmax(0.7 * fmin(share, request->seconds), least);
}
