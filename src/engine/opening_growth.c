#include "engine/opening_growth.h"

#include "base/number.h"
#include "base/threads.h"

#include <limits.h>
#include <stdlib.h>

enum { BATCH_SIZE = 16, UNREACHED = INT_MAX, DECIDED_SCORE = 2 * SCORE_MAN };

typedef struct {
    Position position;
    int cost;
    OpeningMoves playable;
} Leaf;

typedef struct {
    const OpeningBook *book;
    Engine *const *engines;
    const Progress *progress;
    int capacity;
    int count;
    Leaf leaves[BATCH_SIZE]; // the cheapest first
    atomic_int next;
    atomic_bool cancelled;
} Batch;

static void offer_leaf(Batch *batch, Position position, int cost) {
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
    batch->leaves[place] = (Leaf){.position = position, .cost = cost};
}

static void follow_branches(Batch *batch, int index, int *costs) {
    const OpeningEntry *entry = &batch->book->entries.items[index];
    int ply_cost = entry->count > 1 ? batch->book->settings.ply_cost : 0;
    for (int i = 0; i < entry->count; i++) {
        const OpeningBranch *branch = &entry->branches[i];
        int cost = costs[index] + ply_cost + entry->value - branch->value;
        if (branch->child != NO_ENTRY)
            costs[branch->child] = min_int(costs[branch->child], cost);
        else if (abs(branch->value) < DECIDED_SCORE)
            offer_leaf(batch, position_after(entry->position, branch->move), cost);
    }
}

static bool choose_leaves(Batch *batch, Error *error) {
    const OpeningBook *book = batch->book;
    int root = opening_book_find(book, rules_start(book->rules));
    if (root == NO_ENTRY) {
        offer_leaf(batch, rules_start(book->rules), 0);
        return true;
    }
    int *costs = calloc(book->entries.count, sizeof *costs);
    if (!costs)
        return error_out_of_memory(error);
    for (size_t i = 0; i < book->entries.count; i++)
        costs[i] = (int)i == root ? 0 : UNREACHED;
    for (size_t i = book->order.count; i-- > 0;)
        if (costs[book->order.items[i]] != UNREACHED)
            follow_branches(batch, book->order.items[i], costs);
    free(costs);
    return true;
}

static bool ask_caller(void *context, const char *task, double done, double total) {
    (void)task, (void)done, (void)total;
    Batch *batch = context;
    if (progress_cancelled(batch->progress))
        batch->cancelled = true;
    return !batch->cancelled;
}

static void search_leaves(void *context, int worker) {
    Batch *batch = context;
    const OpeningSettings *settings = &batch->book->settings;
    Progress progress = {ask_caller, batch};
    SearchRequest request = {.nodes = settings->nodes,
                             .lines = OPENING_MAX_MOVES,
                             .margin = settings->margin + 1,
                             .stop = &batch->cancelled,
                             .progress = worker == 0 ? &progress : NULL};
    for (int index; !batch->cancelled && (index = batch->next++) < batch->count;) {
        Leaf *leaf = &batch->leaves[index];
        Game game = game_start(batch->book->rules, leaf->position);
        SearchResult result;
        engine_clear(batch->engines[worker]);
        engine_search(batch->engines[worker], &game, &request, &result);
        for (int i = 0; i < result.line_count; i++) {
            const SearchLine *line = &result.lines[i];
            if (i == 0 || (!line->at_most && line->score >= result.score - settings->margin))
                leaf->playable.moves[leaf->playable.count++] =
                    (OpeningMove){line->moves[0], line->score};
        }
    }
}

bool opening_book_grow(OpeningBook *book, Engine *const *engines, int engine_count, int most,
                       const Progress *progress, int *added, Error *error) {
    Batch batch = {.book = book,
                   .engines = engines,
                   .progress = progress,
                   .capacity = clamp_int(most, 1, BATCH_SIZE)};
    *added = 0;
    if (!choose_leaves(&batch, error))
        return false;
    threads_run(clamp_int(batch.count, 1, engine_count), search_leaves, &batch);
    if (batch.cancelled)
        return error_set(error, ERROR_CANCELLED, "interrupted");
    while (*added < batch.count && opening_book_add(book, batch.leaves[*added].position,
                                                    &batch.leaves[*added].playable, error))
        ++*added;
    opening_book_back_up(book);
    return *added == batch.count;
}
