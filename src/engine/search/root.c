// Iterative deepening over the root's moves, keeping the best few lines in order.
#include "base/clock.h"
#include "engine/search/exact.h"
#include "engine/search/frame.h"

static void prepare(SearchWorker *worker) {
    const Search *search = worker->search;
    const Game *game = search->game;
    worker->rules = game->rules;
    worker->key_salt =
        mix64((uint64_t)(game->rules - rules_all) + 8 * (uint64_t)search->table_pieces +
              1024 * (uint64_t)game->king_moves_limit);
    worker->local_hash = (HashTable){worker->local_slots, LOCAL_BUCKETS, .age = search->hash.age};
    worker->nodes = worker->reported_nodes = worker->next_poll = 0;
    worker->depth = 1;
    worker->may_stop = worker->stopped = false;
    worker->past_count = 0;
    size_t played = game->history.count;
    for (; played > 0 && worker->past_count < min_int(game->counts.king_plies, MAX_PAST); played--)
        worker->past[worker->past_count++] = game->history.items[played - 1].position;
    // Once a position has stood twice, a win that was found in another game may run into it.
    worker->has_repeated = game_has_repeated(game) || game_repetitions(game) > 1;
    for (int i = 0; worker->has_repeated && i < worker->past_count; i++)
        worker->key_salt = mix64(worker->key_salt ^ position_hash(worker->past[i]));

    Accumulator *accumulator = &worker->root_accumulator;
    accumulator_reset(accumulator, search->network, game->rules);
    search->kernel->evaluate(search->network, accumulator, accumulator, game->position);
    for (int ply = 0; ply <= MAX_PLY; ply++)
        worker->frames[ply].ply = ply;
    SearchFrame *root = &worker->frames[0];
    root->position = game->position;
    root->counts = game->counts;
    root->accumulator = worker->latest = accumulator;
    for (int i = 0; i < search->root_moves->count; i++) {
        SearchLine *line = &worker->root_lines[i];
        line->moves[0] = search->root_moves->moves[i];
        line->length = 1;
        line->score = 0;
    }
}

// Aspiration windows: finds the move's score, widening a window around `guess`, unless it is at
// most `floor`.
static int aspiration_search(SearchWorker *worker, Move move, int depth, int guess, int floor) {
    int window =
        depth < 3 || score_is_exact(guess) ? 2 * SCORE_INFINITE : max_int(ASPIRATION_WINDOW, 1);
    int alpha = max_int(guess - window, floor);
    int beta = min_int(max_int(guess, floor + 1) + window, SCORE_INFINITE);
    for (;; window = min_int(2 * window, 2 * SCORE_INFINITE)) {
        int score = worker_search_move(worker, move, depth - 1, alpha, beta);
        if (worker->stopped || score <= floor || (score > alpha && score < beta))
            return score;
        if (score_is_exact(score))
            window = 2 * SCORE_INFINITE;
        if (score <= alpha)
            alpha = max_int(score - window, floor);
        else
            beta = min_int(score + window, SCORE_INFINITE);
    }
}

static bool null_window_search(SearchWorker *worker, Move move, int depth, int reduction, int floor,
                               int *score) {
    *score = worker_search_move(worker, move, depth - 1 - reduction, floor, floor + 1);
    if (reduction > 0 && *score > floor && !worker->stopped)
        *score = worker_search_move(worker, move, depth - 1, floor, floor + 1);
    return *score > floor;
}

static int lines_wanted(const Search *search) {
    return clamp_int(search->request->lines, 1, min_int(search->root_moves->count, MAX_LINES));
}

// What the move at `index` must beat to earn a score and a line.
static int floor_for(const SearchWorker *worker, int index) {
    const SearchLine *lines = worker->root_lines;
    int wanted = lines_wanted(worker->search);
    int margin = worker->search->request->margin;
    int floor = index >= wanted ? lines[wanted - 1].score : -SCORE_INFINITE;
    return index > 0 && margin > 0 ? max_int(floor, lines[0].score - margin) : floor;
}

static void move_up_to_its_place(SearchLine *lines, int index) {
    SearchLine line = lines[index];
    for (; index > 0 && (lines[index - 1].at_most || lines[index - 1].score < line.score); index--)
        lines[index] = lines[index - 1];
    lines[index] = line;
}

// Returns how many moves were finished before the search stopped.
static int search_depth(SearchWorker *worker) {
    int depth = worker->depth;
    int count = worker->search->root_moves->count;
    int wanted = lines_wanted(worker->search);
    for (int i = 0; i < count; i++) {
        SearchLine *line = &worker->root_lines[i];
        int floor = floor_for(worker, i);
        ScoreRange proved = exact_proved_range(worker->search, line->moves[0]);
        if (proved.low > floor)
            floor = -SCORE_INFINITE;
        int score = line->score;
        bool expected = floor == -SCORE_INFINITE || (i < wanted && score > floor);
        int reduction = depth >= max_int(ROOT_LMR_DEPTH, 2) && i >= wanted + 2;
        worker->frames[1].cut_node = !expected;
        if (expected || null_window_search(worker, line->moves[0], depth, reduction, floor, &score))
            score = aspiration_search(worker, line->moves[0], depth, score, floor);
        if (worker->stopped)
            return i;
        line->score = clamp_int(score, proved.low, proved.high);
        line->at_most = line->score <= floor;
        line->length = line->at_most ? 1 : line_continue(line->moves, &worker->frames[1]);
        if (!line->at_most)
            move_up_to_its_place(worker->root_lines, i);
    }
    return count;
}

// All threads search the same depth, and all take the lines of the first to finish it. Returns
// whether there is a newly finished depth, which is then the one before the worker's.
static bool finish_depth(SearchWorker *worker) {
    SearchTeam *team = worker->search->team;
    int finished = worker->depth - worker->stopped;
    if (team) {
        size_t size = (size_t)worker->search->root_moves->count * sizeof(SearchLine);
        lock_acquire(team->lock);
        if (team->depth >= worker->depth) {
            memcpy(worker->root_lines, team->root_lines, size);
            finished = team->depth;
        } else if (!worker->stopped && team->published_depth == worker->depth - 1) {
            memcpy(team->root_lines, worker->root_lines, size);
            team->depth = finished;
        }
        // Until the first worker has the last depth's lines they must stay, as every depth is
        // reported.
        if (worker->index == 0)
            team->published_depth = finished;
        lock_release(team->lock);
    }
    bool is_new = finished >= worker->depth;
    worker->depth = finished + 1;
    return is_new;
}

static int last_depth(const SearchRequest *request) {
    return request->depth > 0 ? min_int(request->depth, MAX_DEPTH) : MAX_DEPTH;
}

static void publish(SearchWorker *worker) {
    Search *search = worker->search;
    SearchResult *result = search->result;
    result->depth = worker->depth - 1;
    result->line_count = lines_wanted(search);
    memcpy(result->lines, worker->root_lines, (size_t)result->line_count * sizeof(SearchLine));
    result->nodes = atomic_load(&search->nodes) + worker->nodes - worker->reported_nodes;
    result->seconds = clock_seconds() - search->started;
    exact_add_verdicts(search, result);
}

// Once every line wanted is won or lost, a few more plies only look for a quicker way.
static bool is_solved(const SearchResult *result, int *solved_depths) {
    bool exact = true;
    for (int i = 0; i < result->line_count; i++)
        exact = exact && (score_is_exact(result->lines[i].score) ||
                          (result->lines[i].at_most && score_is_exact(result->score)));
    *solved_depths = exact ? *solved_depths + 1 : 0;
    return *solved_depths > 4;
}

static void iterative_deepening(SearchWorker *worker) {
    const SearchRequest *request = worker->search->request;
    SearchResult *result = worker->search->result;
    int stability = 0;
    int solved_depths = 0;
    while (worker->depth <= last_depth(request)) {
        Move best = worker->root_lines[0].moves[0];
        int finished = search_depth(worker);
        if (!finish_depth(worker)) {
            // A single line is better for what was finished; several must share one depth. A loss
            // is certain only when every move has been tried.
            if (finished > 0 && result->line_count == 1 &&
                worker->root_lines[0].score >= -SCORE_EXACT)
                publish(worker);
            break;
        }
        publish(worker);
        if (request->on_depth)
            request->on_depth(request->context, result);
        stability = move_equal(best, worker->root_lines[0].moves[0]) ? stability + 1 : 0;
        worker->may_stop = true;
        worker_poll(worker);
        if (atomic_load(&worker->search->stop) || !worker_may_deepen(worker, stability) ||
            (is_solved(result, &solved_depths) && request->depth == 0))
            break;
    }
    atomic_store(&worker->search->stop, true);
}

static void run_helper(SearchWorker *worker) {
    while (worker->depth <= last_depth(worker->search->request)) {
        worker_poll(worker);
        search_depth(worker);
        if (!finish_depth(worker))
            return;
    }
}

void worker_run(void *workers, int index) {
    SearchWorker *worker = (SearchWorker *)workers + index;
    worker->index = index;
    prepare(worker);
    if (worker->index == 0)
        iterative_deepening(worker);
    else
        run_helper(worker);
}
