#include "games/prepare/preparation.h"

#include <assert.h>
#include <stdlib.h>

enum { EARLY_REVIEWS = 3 }; // enough for a first idea of his level

bool preparation_add_game(Preparation *preparation, const Tree *tree, int64_t id, Error *error) {
    if (!ARRAY_PUSH(&preparation->games, (PlayedGame){0}))
        return error_out_of_memory(error);
    PlayedGame *game = &preparation->games.items[preparation->games.count - 1];
    if (!played_game_read(game, tree, preparation->record.side, error))
        return false;
    game->id = id;
    return record_add_game(&preparation->record, game->start, game->moves.items,
                           (int)game->moves.count, game->result) ||
           error_out_of_memory(error);
}

void preparation_free(Preparation *preparation) {
    for (size_t i = 0; i < preparation->games.count; i++)
        played_game_free(&preparation->games.items[i]);
    free(preparation->cooks);
    free(preparation->games.items);
    free(preparation->habits.items);
    free(preparation->slips.items);
    free(preparation->ideas.items);
    record_free(&preparation->record);
}

static Position commonest_start(const Preparation *preparation) {
    const PlayedGame *games = preparation->games.items;
    Position start = games[0].start;
    for (size_t i = 1; i < preparation->games.count; i++)
        if (record_reached(&preparation->record, games[i].start) >
            record_reached(&preparation->record, start))
            start = games[i].start;
    return start;
}

// A ring with a job for each thread: in a browser, where a job runs as it is submitted, each review
// is then kept and shown before the next begins.
typedef struct {
    Preparation *preparation;
    size_t count; // of the games that are to have a review
    ThreadPool pool;
    PoolJob ring[MAX_THREADS];
} Reviewing;

static bool needs_review(const Preparation *preparation, size_t number) {
    return preparation->games.items[number].nodes < preparation->plan.review_nodes;
}

static bool load_reviews(Reviewing *work, Error *error) {
    Preparation *preparation = work->preparation;
    const PreparationPlan *plan = &preparation->plan;
    bool going = true;
    for (size_t i = 0; going && i < work->count; i++) {
        PlayedGame *game = &preparation->games.items[i];
        Text text = {0};
        going = !plan->load_review || plan->load_review(plan->context, game, &text, error);
        kept_review_read(game, text_string(&text));
        text_free(&text);
        work->pool.total += needs_review(preparation, i) ? (double)game->moves.count : 0;
    }
    return going;
}

static bool review_game(void *context, size_t number, int thread, Error *error) {
    Reviewing *work = context;
    const PreparationPlan *plan = &work->preparation->plan;
    return played_game_review(&work->preparation->games.items[number], plan->search.engines[thread],
                              plan->review_nodes, &work->pool, error);
}

static bool show_weaknesses(Preparation *preparation, size_t count, Error *error) {
    return (find_weaknesses(preparation, count) || error_out_of_memory(error)) &&
           preparation_changed(preparation, error);
}

static bool finish_review(Reviewing *work, const PoolJob *job, Error *error) {
    Preparation *preparation = work->preparation;
    const PreparationPlan *plan = &preparation->plan;
    if (!pool_wait(&work->pool, job, error))
        return false;
    const PlayedGame *game = &preparation->games.items[job->number];
    Text text = {0};
    kept_review_format(&text, game);
    bool kept = text_check(&text, error) &&
                (!plan->keep_review || plan->keep_review(plan->context, game, text.data, error));
    text_free(&text);
    preparation->new_reviews++;
    return kept && show_weaknesses(preparation, job->number + 1, error);
}

// Sees that the first `count` games have reviews.
static bool review_games(Reviewing *work, size_t count, Error *error) {
    size_t size = (size_t)work->preparation->plan.search.threads, begun = 0, finished = 0;
    for (size_t i = 0; i < count; i++) {
        if (!needs_review(work->preparation, i))
            continue;
        PoolJob *job = &work->ring[begun++ % size];
        *job = (PoolJob){.run = review_game, .context = work, .number = i};
        pool_submit(&work->pool, job);
        if (begun - finished == size && !finish_review(work, &work->ring[finished++ % size], error))
            return false;
    }
    while (finished < begun)
        if (!finish_review(work, &work->ring[finished++ % size], error))
            return false;
    return show_weaknesses(work->preparation, count, error);
}

static bool run_reviews(Preparation *preparation, Error *error) {
    const PreparationPlan *plan = &preparation->plan;
    Reviewing work = {preparation, .count = (size_t)plan->most_reviews};
    if (work.count > preparation->games.count)
        work.count = preparation->games.count;
    pool_start(&work.pool, plan->search.threads, plan->search.limits.progress);
    work.pool.task = "Reviewing the games";
    bool going = load_reviews(&work, error);
    if (going && plan->early_cook && work.pool.total > 0 && work.count > EARLY_REVIEWS)
        going = review_games(&work, EARLY_REVIEWS, error) &&
                find_prepared_cooks(preparation, true, error);
    going = going && review_games(&work, work.count, error);
    pool_stop(&work.pool);
    return going;
}

bool preparation_begin(Preparation *preparation, Error *error) {
    assert(preparation->games.count);
    record_fit(&preparation->record);
    preparation->start = game_start(preparation->record.rules, commonest_start(preparation));
    return (find_habits(preparation) || error_out_of_memory(error)) &&
           preparation_changed(preparation, error);
}

bool preparation_search(Preparation *preparation, Error *error) {
    preparation->complete =
        run_reviews(preparation, error) && find_prepared_cooks(preparation, false, error);
    return preparation->complete;
}
