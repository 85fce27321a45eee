#include "games/saved.h"

#include "games/edit.h"
#include "games/internal.h"
#include "notation/pdn.h"

#include <string.h>

#define UNLINKED UINT32_MAX

typedef struct {
    Collection *collection;
    SavedLinks records;    // as they are now, by id
    ARRAY(GameId) orphans; // games whose records have changed or gone, in order
    bool *renewed;         // by orphan
    bool behind;
} SavedUpdate;

void saved_links_free(SavedLinks *links) {
    for (size_t i = 0; i < links->count; i++)
        free(links->items[i].record);
    free(links->items);
    *links = (SavedLinks){0};
}

const SavedLink *saved_links_to(const SavedLinks *links, GameId game) {
    size_t low = 0;
    for (size_t high = links->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (links->items[middle].game < game)
            low = middle + 1;
        else
            high = middle;
    }
    return low < links->count && links->items[low].game == game ? &links->items[low] : NULL;
}

static int by_record(const void *first, const void *second) {
    return strcmp(((const SavedLink *)first)->record, ((const SavedLink *)second)->record);
}

static int by_id(const void *first, const void *second) {
    GameId ours = *(const GameId *)first, theirs = *(const GameId *)second;
    return (ours > theirs) - (ours < theirs);
}

static int by_game_then_age(const void *first, const void *second) {
    const SavedLink *ours = first, *theirs = second;
    int order = by_id(&ours->game, &theirs->game);
    order = order ? order : (ours->version > theirs->version) - (ours->version < theirs->version);
    return order ? order : by_record(first, second);
}

static void sort_links(SavedLinks *links, int (*compare)(const void *, const void *)) {
    if (links->count)
        qsort(links->items, links->count, sizeof *links->items, compare);
}

static void add_record(void *context, const char *record, int64_t version) {
    SavedUpdate *update = context;
    SavedLink link = {string_copy(record), version, UNLINKED};
    if (link.record && ARRAY_PUSH(&update->records, link))
        return;
    free(link.record);
    blocks_lack_memory(&update->collection->blocks);
}

static size_t orphan_index(const SavedUpdate *update, GameId game) {
    const GameId *orphans = update->orphans.items;
    const GameId *found =
        orphans ? bsearch(&game, orphans, update->orphans.count, sizeof game, by_id) : NULL;
    return found ? (size_t)(found - orphans) : update->orphans.count;
}

static void take_link(SavedUpdate *update, const SavedLink *link) {
    Blocks *blocks = &update->collection->blocks;
    SavedLinks *records = &update->records;
    SavedLink *now = records->count
                         ? bsearch(link, records->items, records->count, sizeof *link, by_record)
                         : NULL;
    if (now && now->version == link->version) {
        now->game = link->game;
        return;
    }
    update->behind = true;
    if (column_get(blocks, COLUMN_FACTS, link->game) & FACT_SAVED_ONLY &&
        orphan_index(update, link->game) == update->orphans.count &&
        !ARRAY_PUSH(&update->orphans, link->game))
        blocks_lack_memory(blocks);
}

// Lists the records, each with its game if the stored link still holds.
static void compare(SavedUpdate *update) {
    Blocks *blocks = &update->collection->blocks;
    saved_links_free(&update->records);
    update->orphans.count = 0;
    update->behind = false;
    if (!blocks->failure.kind)
        block_store_list_saved(blocks->store, add_record, update, &blocks->failure);
    sort_links(&update->records, by_record);
    Text links = {0};
    blocks_read(blocks, &links, "saved");
    for (size_t at = 0, numbers;
         at < links.length && (numbers = at + strlen(links.data + at) + 1) + 12 <= links.length;
         at = numbers + 12) {
        const char *words = links.data + numbers;
        take_link(update,
                  &(SavedLink){links.data + at,
                               (int64_t)((uint64_t)word_at(words + 4) << 32 | word_at(words)),
                               word_at(words + 8)});
    }
    text_free(&links);
    for (size_t i = 0; i < update->records.count; i++) {
        SavedLink *link = &update->records.items[i];
        if (orphan_index(update, link->game) < update->orphans.count)
            link->game = UNLINKED;
        update->behind |= link->game == UNLINKED;
    }
    sort_links(&update->records, by_game_then_age);
}

// A record whose notes have changed keeps its game, and so its id and its review.
static bool renew(void *context, GameId id) {
    SavedUpdate *update = context;
    size_t index = orphan_index(update, id);
    bool is_free = index < update->orphans.count && !update->renewed[index];
    update->renewed[index] = true;
    return is_free;
}

static bool link_record(SavedUpdate *update, CollectionEdit *edit, SavedLink *link, Error *error) {
    Text pdn = {0};
    Tree tree = {0};
    Error refusal = {0};
    link->game = 0;
    bool done =
        block_store_read_saved(update->collection->blocks.store, link->record, "pdn", &pdn, error);
    if (done && pdn_parse(text_string(&pdn), NULL, &tree, &refusal))
        done = edit_link_saved(edit, &tree, renew, update, &link->game, error);
    else if (done && refusal.kind != ERROR_INPUT)
        done = error_set(error, refusal.kind, "%s", refusal.message);
    tree_free(&tree);
    text_free(&pdn);
    return done;
}

static void write_links(Blocks *blocks, const SavedLinks *links) {
    Text bytes = {0};
    for (size_t i = 0; i < links->count; i++) {
        const SavedLink *link = &links->items[i];
        text_add_bytes(&bytes, link->record, strlen(link->record) + 1);
        text_add_word(&bytes, (uint32_t)link->version);
        text_add_word(&bytes, (uint32_t)((uint64_t)link->version >> 32));
        text_add_word(&bytes, link->game);
    }
    blocks_write(blocks, &bytes, "saved");
    text_free(&bytes);
}

static bool catch_up(SavedUpdate *update, Error *error) {
    Collection *collection = update->collection;
    CollectionEdit *edit = edit_begin(collection, error);
    if (!edit)
        return false;
    // Another program may have got here first.
    compare(update);
    SavedLinks *records = &update->records;
    update->renewed = calloc(update->orphans.count + 1, sizeof *update->renewed);
    bool done = update->renewed || error_out_of_memory(error);
    for (size_t i = 0; done && i < records->count; i++)
        if (records->items[i].game == UNLINKED)
            done = progress_report(collection->progress, "Adding your saved games", (double)i,
                                   (double)records->count)
                       ? link_record(update, edit, &records->items[i], error)
                       : error_interrupted(error);
    for (size_t i = 0; done && i < update->orphans.count; i++)
        done = update->renewed[i] || edit_delete(edit, update->orphans.items[i], error);
    free(update->renewed);
    if (!done) {
        edit_abandon(edit);
        return false;
    }
    sort_links(records, by_game_then_age);
    write_links(&collection->blocks, records);
    return edit_commit(edit, error);
}

bool saved_follow(Collection *collection, Error *error) {
    SavedUpdate update = {.collection = collection};
    bool done = blocks_begin(&collection->blocks, false, error);
    if (done) {
        compare(&update);
        done = collection_end_reading(collection, error);
    }
    Error failure;
    if (done && update.behind && !catch_up(&update, &failure)) {
        // A disk that is full or read-only must not stop a search, or a backup.
        done = failure.kind == ERROR_SYSTEM
                   ? block_store_detach(collection->blocks.store, error) && catch_up(&update, error)
                   : error_set(error, failure.kind, "%s", failure.message);
        collection->unwritable = failure;
    }
    free(update.orphans.items);
    collection->saved = update.records;
    return done;
}
