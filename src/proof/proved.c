#include "proof/proved.h"

#include "base/embedded.h"
#include "base/files.h"
#include "notation/move_text.h"
#include "proof/journal.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "spearhit-proved 1"

extern const EmbeddedFolder embedded_proved;

enum { LEAST, MOST, MOVE, FIELDS };

struct ProvedStore {
    const Rules *rules;
    Text folder; // empty without a home
    Journal journal;
    PositionMap places; // Black to move; each value is a place in `facts`
    ARRAY(Proved) facts;
};

static Proved proved_reversed(Proved proved) {
    proved.move = move_reversed(proved.move);
    return proved;
}

bool proved_find(const ProvedStore *store, Position position, Proved *proved) {
    bool reversed = position.turn == WHITE;
    const PositionEntry *entry =
        store ? position_map_find(&store->places, reversed ? position_reversed(position) : position)
              : NULL;
    *proved = entry ? store->facts.items[entry->value] : (Proved){.bounds = BOUNDS_NONE};
    if (reversed)
        *proved = proved_reversed(*proved);
    return entry;
}

// The first move found stays, so that following stored moves cannot go round in a circle.
static bool improves(Proved *known, Proved fresh) {
    Bounds bounds = bounds_narrowed(known->bounds, fresh.bounds);
    bool raised = bounds.at_least > known->bounds.at_least;
    bool lowered = bounds.at_most < known->bounds.at_most;
    if (raised)
        *known = fresh;
    known->bounds = bounds;
    return raised || lowered;
}

static bool learn(ProvedStore *store, Position position, Proved fresh) {
    if (position.turn == WHITE)
        return learn(store, position_reversed(position), proved_reversed(fresh));
    const PositionEntry *entry = position_map_find(&store->places, position);
    if (entry)
        improves(&store->facts.items[entry->value], fresh);
    return entry || (ARRAY_PUSH(&store->facts, fresh) &&
                     position_map_add(&store->places, position, (uint32_t)store->facts.count - 1));
}

static Verdict verdict_named(const char *name) {
    Verdict verdict = VERDICT_WIN;
    while (verdict != VERDICT_UNKNOWN && strcmp(name, verdict_name(verdict)) != 0)
        verdict--;
    return verdict;
}

static bool read_record(void *context, const JournalRecord *record) {
    ProvedStore *store = context;
    if (record->count != FIELDS)
        return true;
    Proved fresh = {
        .bounds = {verdict_named(record->fields[LEAST]), verdict_named(record->fields[MOST])}};
    fresh.has_move = strcmp(record->fields[MOVE], "-") != 0 &&
                     move_parse(store->rules, record->position, record->fields[MOVE],
                                notation_of(store->rules), &fresh.move, NULL);
    return fresh.bounds.at_least == VERDICT_UNKNOWN || fresh.bounds.at_most == VERDICT_UNKNOWN ||
           learn(store, record->position, fresh);
}

bool proved_refresh(ProvedStore *store, Error *error) {
    return store->folder.length == 0 ||
           journal_read(&store->journal, (JournalReader){read_record, store}, error);
}

static bool fill(ProvedStore *store, const char *home, Error *error) {
    Text name = {0};
    text_format(&name, "%s.proved", store->rules->name);
    const EmbeddedFile *shipped = embedded_find(&embedded_proved, text_string(&name));
    if (home) {
        text_format(&store->folder, "%s/proofs", home);
        text_format(&store->journal.path, "%s/proofs/%s", home, text_string(&name));
    }
    bool named = text_check(&name, error) && text_check(&store->folder, error);
    text_free(&name);
    store->journal.heading = SIGNATURE;
    return named &&
           (!shipped || journal_parse((Span){(const char *)shipped->bytes, shipped->size},
                                      (JournalReader){read_record, store}, error)) &&
           proved_refresh(store, error);
}

ProvedStore *proved_open(const Rules *rules, const char *home, Error *error) {
    ProvedStore *store = calloc(1, sizeof *store);
    if (store)
        store->rules = rules;
    if (store ? fill(store, home, error) : error_out_of_memory(error))
        return store;
    proved_close(store);
    return NULL;
}

void proved_close(ProvedStore *store) {
    if (!store)
        return;
    text_free(&store->folder);
    text_free(&store->journal.path);
    position_map_free(&store->places);
    free(store->facts.items);
    free(store);
}

Proved proved_by(const Strategy *strategy, Position position) {
    const ProofClaim *claim = &strategy->claim;
    Proved proved = {.bounds = bounds_of_claim(claim->side, claim->wins, position.turn)};
    proved.has_move = strategy_move(strategy, position, &proved.move);
    return proved;
}

static void add_record(ProvedStore *store, Position position, Proved fresh, Text *records) {
    Proved known;
    proved_find(store, position, &known);
    if (!improves(&known, fresh))
        return;
    journal_format(records, position, "%s %s %s", verdict_name(fresh.bounds.at_least),
                   verdict_name(fresh.bounds.at_most),
                   fresh.has_move ? move_path(store->rules, position, fresh.move).text : "-");
    records->failed |= !learn(store, position, fresh);
}

// Positions of the tables are left out, since a stored one would forget its 13-count.
static void add_below(ProvedStore *store, const Strategy *strategy, Position position, int plies,
                      Text *records) {
    if (position_piece_count(position) <= strategy->claim.pieces || !position_can_move(position))
        return;
    Proved fresh = proved_by(strategy, position);
    MoveList next = {fresh.has_move, {fresh.move}};
    if (position.turn != strategy->claim.side)
        moves_generate(store->rules, position, &next);
    for (int i = 0; plies > 0 && i < next.count; i++)
        add_below(store, strategy, position_after(position, next.moves[i]), plies - 1, records);
    add_record(store, position, fresh, records);
}

// Frees the records.
static bool save(ProvedStore *store, Text *records, Error *error) {
    bool saved = text_check(records, error) && (records->length == 0 || store->folder.length == 0 ||
                                                (folder_make(store->folder.data, error) &&
                                                 journal_append(&store->journal, records, error)));
    text_free(records);
    return saved;
}

bool proved_note(ProvedStore *store, Position position, Proved proved, Error *error) {
    Text records = {0};
    add_record(store, position, proved, &records);
    return save(store, &records, error);
}

bool proved_add(ProvedStore *store, const Strategy *strategy, int plies, Error *error) {
    Text records = {0};
    add_below(store, strategy, strategy->claim.root, plies, &records);
    return save(store, &records, error);
}
