#include "drill/deck.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

enum { RESTING_SECONDS = 3600 };

const LoggedCard *deck_find_card(const DeckQuery *query, const DrillLine *line, const char *key) {
    const LoggedCard *logged = review_log_find(query->log, key);
    // No answer could come after a time that another device's clock has put in the future.
    int64_t assigned = line->source.assigned <= query->now ? line->source.assigned : 0;
    return logged && logged->memory.reviewed >= assigned ? logged : NULL;
}

int64_t card_urgency(const DeckQuery *query, const LoggedCard *logged) {
    if (!logged)
        return query->mode == DRILL_DUE ? WANTED_NEW : NOT_WANTED;
    MemoryState memory = logged->memory;
    if (query->mode == DRILL_MISTAKES)
        return logged->rating == RATING_AGAIN ? memory.reviewed : NOT_WANTED;
    if (query->mode == DRILL_DUE)
        return memory.due <= query->now ? memory.due : NOT_WANTED;
    // One that was just practised goes to the back, though it may still be the next to fall due.
    bool resting = query->now - memory.reviewed < RESTING_SECONDS;
    return resting ? INT64_MAX / 2 + memory.reviewed : memory.due;
}

typedef struct {
    uint64_t identity;
    const LoggedCard *logged;
} SeenCard;

typedef struct {
    const DeckQuery *query;
    ARRAY(SeenCard) seen;
    int64_t urgency; // of the line in hand
    bool failed;
} DeckScan;

static void count_card(DeckScan *scan, const DrillLine *line, Card card) {
    CardKey key = card_key(card);
    const LoggedCard *logged = deck_find_card(scan->query, line, key.text);
    // Which moves have a name worth asking is known only once a lesson has been made.
    if (card.kind == CARD_TERM && !logged)
        return;
    int64_t urgency = card_urgency(scan->query, logged);
    scan->urgency = urgency < scan->urgency ? urgency : scan->urgency;
    SeenCard card_seen = {bytes_checksum(key.text, strlen(key.text)), logged};
    scan->failed |= !ARRAY_PUSH(&scan->seen, card_seen);
}

static void count_line(DeckScan *scan, RepertoireLine source) {
    DrillLine line;
    drill_line_read(&line, source, scan->query->log);
    scan->urgency = NOT_WANTED;
    for (int step = 0; step < line.count; step++) {
        Card card;
        if (drill_line_move_card(&line, step, &card))
            count_card(scan, &line, card);
        if (scan->query->log->cards.count)
            count_card(scan, &line, drill_line_card(&line, step, CARD_TERM));
    }
    // A loss whose cause is still to be found counts as one new card. A set-up may be lost already.
    if (source.rank == RANK_LOSING && line.trap == NO_TRAP && line.count &&
        position_equal(line.steps[0].position, rules_start(line.rules)))
        count_card(scan, &line, drill_line_card(&line, line.count - 1, CARD_AVOID));
}

// A card that is new in any line counts as new.
static int compare_seen(const void *first_card, const void *second_card) {
    const SeenCard *first = first_card, *second = second_card;
    if (first->identity != second->identity)
        return first->identity < second->identity ? -1 : 1;
    return (first->logged != NULL) - (second->logged != NULL);
}

static void count_cards(Deck *deck, SeenCard *seen, size_t count, int64_t now) {
    if (count)
        qsort(seen, count, sizeof *seen, compare_seen);
    for (size_t i = 0; i < count; i++) {
        if (i && seen[i].identity == seen[i - 1].identity)
            continue;
        const LoggedCard *logged = seen[i].logged;
        deck->states[card_state(logged, now)]++;
        deck->mistakes += logged && logged->rating == RATING_AGAIN;
        int64_t due = logged ? logged->memory.due : 0;
        if (due > now && (!deck->next_due || due < deck->next_due))
            deck->next_due = due;
    }
}

static int compare_lines(const void *first_line, const void *second_line) {
    const RepertoireLine *first = first_line, *second = second_line;
    if (first->urgency != second->urgency)
        return first->urgency < second->urgency ? -1 : 1;
    if (first->rank != second->rank)
        return (int)first->rank - (int)second->rank;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return (int)first->side - (int)second->side;
}

bool deck_build(Deck *deck, const DeckQuery *query, Error *error) {
    *deck = (Deck){0};
    DeckScan scan = {.query = query};
    for (size_t i = 0; i < book_line_count(query->book); i++) {
        const BookLine *line = book_line(query->book, i);
        if (query->chart && !string_equal_folded(query->chart, line->chart->name))
            continue;
        for (int side = BLACK; side <= WHITE; side++) {
            RepertoireLine source;
            if ((query->side != EITHER_SIDE && query->side != side) ||
                !repertoire_line_find(line, (Side)side, &source))
                continue;
            count_line(&scan, source);
            source.urgency = scan.urgency;
            source.number = i;
            if (scan.urgency != NOT_WANTED)
                scan.failed |= !ARRAY_PUSH(&deck->queue, source);
        }
    }
    count_cards(deck, scan.seen.items, scan.seen.count, query->now);
    free(scan.seen.items);
    if (deck->queue.count)
        qsort(deck->queue.items, deck->queue.count, sizeof(RepertoireLine), compare_lines);
    return !scan.failed || error_out_of_memory(error);
}
