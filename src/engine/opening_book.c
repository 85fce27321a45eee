#include "engine/opening_entries.h"

#include "base/number.h"
#include "engine/score.h"

#include <assert.h>
#include <stdlib.h>

OpeningBook *opening_book_create(const Rules *rules, OpeningSettings settings, Error *error) {
    OpeningBook *book = malloc(sizeof *book);
    if (book)
        *book = (OpeningBook){.rules = rules, .settings = settings};
    else
        error_out_of_memory(error);
    return book;
}

void opening_book_destroy(OpeningBook *book) {
    if (!book)
        return;
    free(book->entries.items);
    free(book->branches.items);
    position_map_free(&book->indices);
    free(book->order.items);
    free(book);
}

size_t opening_book_size(const OpeningBook *book) {
    return book->entries.count;
}

bool opening_book_can_hold(const Rules *rules, Position position) {
    MoveList legal;
    moves_generate(rules, position, &legal);
    return !position.kings && legal.count > 0 && legal.count <= OPENING_MAX_MOVES;
}

int opening_book_find(const OpeningBook *book, Position position) {
    const PositionEntry *found = position_map_find(&book->indices, position);
    return found ? (int)found->value : NO_ENTRY;
}

bool opening_book_add(OpeningBook *book, Position position, const OpeningMoves *playable,
                      Error *error) {
    assert(playable->count > 0 && opening_book_find(book, position) == NO_ENTRY);
    size_t count = book->entries.count;
    if (!ARRAY_RESERVE(&book->entries, count + 1) || !ARRAY_RESERVE(&book->order, count + 1) ||
        !ARRAY_RESERVE(&book->branches, book->branches.count + OPENING_MAX_MOVES) ||
        !position_map_add(&book->indices, position, (uint32_t)count))
        return error_out_of_memory(error);
    int best = -SCORE_INFINITE;
    for (int i = 0; i < playable->count; i++)
        best = max_int(best, playable->moves[i].score);
    MoveList legal;
    moves_generate(book->rules, position, &legal);
    OpeningEntry entry = {
        .position = position, .count = legal.count, .first_branch = book->branches.count};
    OpeningBranch *branches = opening_branches(book, &entry);
    book->branches.count += (size_t)legal.count;
    for (int i = 0; i < legal.count; i++)
        branches[i] = (OpeningBranch){
            .move = legal.moves[i], .searched = best - book->settings.margin - 1, .bounded = true};
    for (int i = 0; i < playable->count; i++) {
        OpeningBranch *branch = &branches[moves_find(&legal, playable->moves[i].move)];
        branch->searched = playable->moves[i].score;
        branch->bounded = false;
    }
    book->entries.items[book->entries.count++] = entry;
    return true;
}

bool opening_book_add_read(OpeningBook *book, const Rules *grown_for, Position position,
                           OpeningMoves *playable, Error *error) {
    bool reversed = grown_for->first_mover != book->rules->first_mover;
    position = reversed ? position_reversed(position) : position;
    for (int i = 0; reversed && i < playable->count; i++)
        playable->moves[i].move = move_reversed(playable->moves[i].move);
    if (!opening_book_can_hold(book->rules, position) ||
        opening_book_find(book, position) != NO_ENTRY)
        return error_set(error, ERROR_INPUT, "the position has a king, or came before");
    return opening_book_add(book, position, playable, error);
}

static int back_up(OpeningBook *book, int index) {
    OpeningEntry *entry = &book->entries.items[index];
    if (entry->backed_up)
        return entry->value;
    entry->value = -SCORE_INFINITE;
    for (int i = 0; i < entry->count; i++) {
        OpeningBranch *branch = &opening_branches(book, entry)[i];
        branch->child = opening_book_find(book, position_after(entry->position, branch->move));
        branch->value =
            branch->child == NO_ENTRY ? branch->searched : -back_up(book, branch->child);
        entry->value = max_int(entry->value, branch->value);
    }
    entry->backed_up = true;
    book->order.items[book->order.count++] = index;
    return entry->value;
}

void opening_book_back_up(OpeningBook *book) {
    book->order.count = 0;
    for (size_t i = 0; i < book->entries.count; i++)
        book->entries.items[i].backed_up = false;
    for (size_t i = 0; i < book->entries.count; i++)
        back_up(book, (int)i);
}

static void insert_by_score(OpeningMoves *list, OpeningMove move) {
    int place = list->count++;
    for (; place > 0 && list->moves[place - 1].score < move.score; place--)
        list->moves[place] = list->moves[place - 1];
    list->moves[place] = move;
}

void opening_book_moves(const OpeningBook *book, Position position, OpeningMoves *playable) {
    playable->count = 0;
    int index = book ? opening_book_find(book, position) : NO_ENTRY;
    if (index == NO_ENTRY)
        return;
    const OpeningEntry *entry = &book->entries.items[index];
    for (int i = 0; i < entry->count; i++) {
        const OpeningBranch *branch = &opening_branches(book, entry)[i];
        bool known = !branch->bounded || branch->child != NO_ENTRY;
        if (known && branch->value >= entry->value - book->settings.margin)
            insert_by_score(playable, (OpeningMove){branch->move, branch->value});
    }
    // Every move that looked good has turned out worse than one that was passed over may be.
    if (playable->count && playable->moves[0].score < entry->value)
        playable->count = 0;
}
