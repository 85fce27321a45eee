#include "engine/opening_entries.h"

#include "base/number.h"
#include "base/thread_pool.h"

#include <limits.h>
#include <stdlib.h>

enum {
    // Choosing a batch walks the whole book, so a large book takes larger ones.
    SMALL_BATCH = 16,
    LARGE_BATCH = 128,
    LARGE_BOOK = 2048,
    UNREACHED = INT_MAX,
    DECIDED_SCORE = 2 * SCORE_MAN,
    // A ballot or a beginner may choose the first moves, so no loss in them stops a line for long.
    BALLOT_PLIES = 4,
    MOST_BALLOT_LOSS = 6
};

typedef struct {
    int cost;
    int plies; // along the cheapest way there
} OpeningReach;

typedef struct {
    Position position;
    int cost;
    OpeningMoves playable;
} OpeningLeaf;

typedef struct {
    const OpeningBook *book;
    Engine *const *engines;
    ThreadPool pool;
    int capacity;
    int count;
    OpeningLeaf leaves[LARGE_BATCH]; // the cheapest first
} LeafBatch;

static void offer_leaf(LeafBatch *batch, Position position, int cost) {
    int place = 0; // of the leaf that gives way: the same position, or none, or else the dearest
    while (place < batch->count && !position_equal(batch->leaves[place].position, position))
        place++;
    place = min_int(place, batch->capacity - 1);
    if ((place < batch->count && batch->leaves[place].cost <= cost) ||
        !opening_book_can_hold(batch->book->rules, position))
        return;
    batch->count = max_int(batch->count, place + 1);
    for (; place > 0 && batch->leaves[place - 1].cost > cost; place--)
        batch->leaves[place] = batch->leaves[place - 1];
    batch->leaves[place] = (OpeningLeaf){.position = position, .cost = cost};
}

static void follow_branches(LeafBatch *batch, int index, OpeningReach *reaches) {
    const OpeningEntry *entry = &batch->book->entries.items[index];
    int ply_cost = entry->count > 1 ? batch->book->settings.ply_cost : 0;
    for (int i = 0; i < entry->count; i++) {
        const OpeningBranch *branch = &opening_branches(batch->book, entry)[i];
        int plies = reaches[index].plies + 1;
        int loss = min_int(entry->value - branch->value,
                           plies <= BALLOT_PLIES ? MOST_BALLOT_LOSS : INT_MAX);
        int cost = reaches[index].cost + ply_cost + loss;
        if (branch->child != NO_ENTRY && cost < reaches[branch->child].cost)
            reaches[branch->child] = (OpeningReach){cost, plies};
        if (branch->child == NO_ENTRY &&
            (plies <= BALLOT_PLIES || abs(branch->value) < DECIDED_SCORE))
            offer_leaf(batch, position_after(entry->position, branch->move), cost);
    }
}

static bool choose_leaves(LeafBatch *batch, Error *error) {
    const OpeningBook *book = batch->book;
    int root = opening_book_find(book, rules_start(book->rules));
    if (root == NO_ENTRY) {
        offer_leaf(batch, rules_start(book->rules), 0);
        return true;
    }
    OpeningReach *reaches = calloc(book->entries.count, sizeof *reaches);
    if (!reaches)
        return error_out_of_memory(error);
    for (size_t i = 0; i < book->entries.count; i++)
        reaches[i].cost = (int)i == root ? 0 : UNREACHED;
    for (size_t i = book->order.count; i-- > 0;)
        if (reaches[book->order.items[i]].cost != UNREACHED)
            follow_branches(batch, book->order.items[i], reaches);
    free(reaches);
    return true;
}

static bool search_leaf(void *context, size_t index, int thread, Error *error) {
    LeafBatch *batch = context;
    const OpeningSettings *settings = &batch->book->settings;
    OpeningLeaf *leaf = &batch->leaves[index];
    Game game = game_start(batch->book->rules, leaf->position);
    SearchRequest request = {.nodes = settings->nodes,
                             .lines = OPENING_MAX_MOVES,
                             .margin = settings->margin + 1,
                             .stop = &batch->pool.stopping,
                             .progress = thread == 0 ? batch->pool.progress : NULL};
    SearchResult result;
    engine_clear(batch->engines[thread]);
    engine_search(batch->engines[thread], &game, &request, &result);
    if (progress_cancelled(request.progress)) {
        batch->pool.stopping = true;
        return error_interrupted(error);
    }
    for (int i = 0; i < result.line_count; i++) {
        const SearchLine *line = &result.lines[i];
        if (i == 0 || (!line->at_most && line->score >= result.score - settings->margin))
            leaf->playable.moves[leaf->playable.count++] =
                (OpeningMove){line->moves[0], line->score};
    }
    return true;
}

bool opening_book_grow(OpeningBook *book, Engine *const *engines, int engine_count, int most,
                       const Progress *progress, int *added, Error *error) {
    int size = book->entries.count < LARGE_BOOK ? SMALL_BATCH : LARGE_BATCH;
    LeafBatch batch = {.book = book, .engines = engines, .capacity = clamp_int(most, 1, size)};
    *added = 0;
    if (!choose_leaves(&batch, error))
        return false;
    pool_start(&batch.pool, engine_count, progress);
    bool searched = pool_run(&batch.pool, (size_t)batch.count, search_leaf, &batch, error);
    pool_stop(&batch.pool);
    if (!searched)
        return false;
    while (*added < batch.count && opening_book_add(book, batch.leaves[*added].position,
                                                    &batch.leaves[*added].playable, error))
        ++*added;
    opening_book_back_up(book);
    return *added == batch.count;
}
