#include "games/collection.h"

#include "games/internal.h"
#include "games/merge.h"
#include "games/scan.h"
#include "notation/pdn.h"

#include <string.h>

Collection *collection_open(const char *home, const char *profile, const Progress *progress,
                            Error *error) {
    Collection *collection = calloc(1, sizeof *collection);
    if (!collection) {
        error_out_of_memory(error);
        return NULL;
    }
    collection->progress = progress;
    collection->blocks.store = block_store_open(home, profile, progress, error);
    if (collection->blocks.store && saved_follow(collection, error))
        return collection;
    collection_close(collection);
    return NULL;
}

void collection_close(Collection *collection) {
    if (!collection)
        return;
    block_store_close(collection->blocks.store);
    blocks_free(&collection->blocks);
    saved_links_free(&collection->saved);
    text_free(&collection->opening);
    text_free(&collection->title);
    free(collection);
}

const char *collection_profile_name(const Collection *collection) {
    return block_store_profile_name(collection->blocks.store);
}

bool collection_begin(Collection *collection, Error *error) {
    const Error *unwritable = &collection->unwritable;
    return unwritable->kind ? error_set(error, unwritable->kind, "%s", unwritable->message)
                            : blocks_begin(&collection->blocks, true, error);
}

bool collection_end_reading(Collection *collection, Error *error) {
    bool done = blocks_check(&collection->blocks, error);
    blocks_abandon(&collection->blocks);
    return done;
}

bool refuse_missing_game(GameId id, Error *error) {
    return error_set(error, ERROR_INPUT, "the collection has no game %u", (unsigned)id);
}

bool collection_erase(Collection *collection, Error *error) {
    BlockStore *store = collection->blocks.store;
    return collection_begin(collection, error) &&
           block_store_end(store, block_store_erase(store, error), error);
}

static uint64_t lateness(FoundGame game) {
    return (uint64_t)game.date << 32 | game.id;
}

static int latest_first(const void *first, const void *second) {
    uint64_t ours = lateness(*(const FoundGame *)first);
    uint64_t theirs = lateness(*(const FoundGame *)second);
    return (ours < theirs) - (ours > theirs);
}

static int first_added_first(const void *first, const void *second) {
    GameId ours = ((const FoundGame *)first)->id, theirs = ((const FoundGame *)second)->id;
    return (ours > theirs) - (ours < theirs);
}

void found_games_sort_by_id(FoundGames *found) {
    if (found->count)
        qsort(found->items, found->count, sizeof *found->items, first_added_first);
}

// Puts the game at `at` in a heap whose top is the earliest, or as far below as it belongs.
static void sift_down(FoundGames *heap, size_t at, FoundGame game) {
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count &&
                 lateness(heap->items[child + 1]) < lateness(heap->items[child]);
        if (lateness(game) < lateness(heap->items[child]))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = game;
}

bool collection_find(Collection *collection, const GameFilter *filter, size_t most,
                     FoundGames *found, size_t *total, Error *error) {
    Blocks *blocks = &collection->blocks;
    if (!blocks_begin(blocks, false, error))
        return false;
    found->count = *total = 0;
    GameScan scan = scan_start(blocks, filter);
    for (; scan_next(&scan); ++*total) {
        FoundGame game = {scan.id, scan.facts >> DATE_SHIFT, scan.side};
        if (found->count < most) {
            if (!ARRAY_PUSH(found, game))
                blocks_lack_memory(blocks);
            for (size_t at = found->count == most ? most / 2 : 0; at--;)
                sift_down(found, at, found->items[at]);
        } else if (most && lateness(game) > lateness(found->items[0])) {
            sift_down(found, 0, game);
        }
    }
    scan_free(&scan);
    if (found->count)
        qsort(found->items, found->count, sizeof *found->items, latest_first);
    return collection_end_reading(collection, error);
}

const char *collection_imported_pdn(Collection *collection, GameId id, Error *error) {
    const char *text = blocks_game(&collection->blocks, id);
    text_truncate(&collection->opening, 0);
    text_add_bytes(&collection->opening, text, strcspn(text, "\n"));
    return blocks_check(&collection->blocks, error) && (*text || refuse_missing_game(id, error))
               ? stored_pdn(text)
               : NULL;
}

bool collection_load(Collection *collection, GameId id, Tree *tree, Error *error) {
    const char *imported = collection_imported_pdn(collection, id, error);
    Error fault;
    if (!imported)
        return false;
    if (!pdn_parse(imported, NULL, tree, &fault))
        return error_set(error, ERROR_SYSTEM, "cannot read game %u of the collection: %s",
                         (unsigned)id, fault.message);
    const SavedLinks *links = &collection->saved;
    Text pdn = {0};
    bool done = true;
    for (const SavedLink *link = saved_links_to(links, id);
         done && link && link < links->items + links->count && link->game == id; link++) {
        Tree saved = {0};
        done = block_store_read_saved(collection->blocks.store, link->record, "pdn", &pdn, error);
        if (done && pdn_parse(text_string(&pdn), NULL, &saved, NULL) &&
            games_share_identity(tree, &saved))
            game_merge(tree, &saved);
        tree_free(&saved);
    }
    text_free(&pdn);
    if (done && tree_check(tree, error))
        return true;
    tree_free(tree);
    return false;
}

bool collection_labels(Collection *collection, GameId id, GameLabels *labels, Error *error) {
    const SavedLink *link = saved_links_to(&collection->saved, id);
    if (link && !block_store_read_saved(collection->blocks.store, link->record, "title",
                                        &collection->title, error))
        return false;
    *labels = (GameLabels){collection->opening.length ? collection->opening.data : NULL,
                           link ? link->record : NULL, text_string(&collection->title)};
    return true;
}

bool collection_review(Collection *collection, GameId id, Text *out, Error *error) {
    Text review = {0};
    blocks_read(&collection->blocks, &review, "review/%u", (unsigned)id);
    text_add(out, text_string(&review));
    text_free(&review);
    return blocks_check(&collection->blocks, error) && text_check(out, error);
}

bool collection_keep_review(Collection *collection, GameId id, const char *text, Error *error) {
    Blocks *blocks = &collection->blocks;
    if (!collection_begin(collection, error))
        return false;
    Text review = {0};
    text_add(&review, text);
    if (column_get(blocks, COLUMN_FACTS, id))
        blocks_write(blocks, &review, "review/%u", (unsigned)id);
    text_free(&review);
    return block_store_end(blocks->store, blocks_check(blocks, error), error);
}
