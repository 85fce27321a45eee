#include "proof/proved.h"

#include "base/embedded.h"
#include "base/number.h"
#include "notation/move_text.h"
#include "proof/proved_index.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFolder embedded_proved;

// A record that lacks the last field was proved without regard to the limits.
enum { LEAST, MOST, MOVE, KING_PLIES, FIELDS };

static const ProvedValue nothing_proved = {.at_least = VERDICT_LOSS, .at_most = VERDICT_WIN};

struct ProvedStore {
    const Rules *rules;
    Journal journal;
    ProvedIndex index;
    // The shipped positions, and those that the index lacks.
    PositionMap places; // Black to move; each value is a place in `facts`
    ARRAY(ProvedFact) facts;
};

// Turns a fact to or from the colours in which the position is kept.
static ProvedFact oriented(ProvedFact fact, Position position) {
    fact.value.move = position.turn == WHITE ? move_reversed(fact.value.move) : fact.value.move;
    return fact;
}

static bool is_decisive(ProvedValue value) {
    return value.at_least == VERDICT_WIN || value.at_most == VERDICT_LOSS;
}

// What is left of a win if a limit may end the game first.
static ProvedValue at_least_drawn(ProvedValue value) {
    value.at_least = value.at_least == VERDICT_WIN ? VERDICT_DRAW : value.at_least;
    value.at_most = value.at_most == VERDICT_LOSS ? VERDICT_DRAW : value.at_most;
    return value;
}

// The first move found stays, so that following stored moves cannot go round in a circle.
static bool improves(ProvedFact *known, ProvedFact fresh) {
    bool raised = fresh.value.at_least > known->value.at_least;
    bool lowered = fresh.value.at_most < known->value.at_most;
    Verdict at_most = lowered ? fresh.value.at_most : known->value.at_most;
    if (raised || (lowered && is_decisive(fresh.value)))
        *known = fresh;
    known->value.at_most = at_most;
    return raised || lowered;
}

static bool learn(ProvedStore *store, Position position, ProvedFact fresh) {
    const PositionEntry *entry = position_map_find(&store->places, proved_key(position));
    if (entry)
        improves(&store->facts.items[entry->value], oriented(fresh, position));
    return entry || (ARRAY_PUSH(&store->facts, oriented(fresh, position)) &&
                     position_map_add(&store->places, proved_key(position),
                                      (uint32_t)store->facts.count - 1));
}

static Verdict verdict_named(const char *name) {
    Verdict verdict = VERDICT_WIN;
    while (verdict != VERDICT_UNKNOWN && strcmp(name, verdict_name(verdict)) != 0)
        verdict--;
    return verdict;
}

// A record that makes no sense says nothing.
static ProvedFact fact_of(const Rules *rules, const JournalRecord *record) {
    if (record->count != FIELDS && record->count != KING_PLIES)
        return (ProvedFact){nothing_proved, 0};
    ProvedValue value = {.at_least = verdict_named(record->fields[LEAST]),
                         .at_most = verdict_named(record->fields[MOST])};
    value.has_move = strcmp(record->fields[MOVE], "-") != 0 &&
                     move_parse(rules, record->position, record->fields[MOVE], notation_of(rules),
                                &value.move, NULL);
    int64_t plies = 0;
    if (record->count != FIELDS || !number_parse_integer(record->fields[KING_PLIES], &plies) ||
        plies < 0 || plies > ANY_KING_PLIES)
        value = at_least_drawn(value);
    return (ProvedFact){value.at_least && value.at_most ? value : nothing_proved, (int)plies};
}

static bool read_record(void *context, const JournalRecord *record) {
    ProvedStore *store = context;
    return learn(store, record->position, fact_of(store->rules, record));
}

typedef struct {
    const Rules *rules;
    Position key;
    ProvedFact fact;
} ProvedLookup;

static bool merge_record(void *context, const JournalRecord *record) {
    ProvedLookup *lookup = context;
    if (position_equal(proved_key(record->position), lookup->key))
        improves(&lookup->fact, oriented(fact_of(lookup->rules, record), record->position));
    return true;
}

static ProvedFact find_fact(const ProvedStore *store, Position position) {
    if (!store)
        return (ProvedFact){nothing_proved, 0};
    ProvedLookup lookup = {store->rules, proved_key(position), {nothing_proved, 0}};
    const PositionEntry *entry = position_map_find(&store->places, lookup.key);
    if (entry)
        lookup.fact = store->facts.items[entry->value];
    proved_index_find(&store->index, position,
                      &(Journal){.take = merge_record, .context = &lookup});
    return oriented(lookup.fact, position);
}

// How long the win needs under the counts that Pool lacks is not kept, so none may be running.
static bool is_in_time(const Game *game, const Move *move, int king_plies) {
    Position position = move ? position_after(game->position, *move) : game->position;
    Counts counts =
        move ? counts_after(game->rules, game->counts, game->position, *move) : game->counts;
    if (counts.three_kings_plies > 0 ||
        (counts.material_plies > 0 && material_count_matters(game->rules, position)))
        return false;
    if (counts.king_plies == 0)
        return true;
    bool repeats = game_has_repeated(game) || game_repetitions(game) >= (move ? 2 : 3);
    return !repeats && (game->king_moves_limit == 0 ||
                        counts.king_plies + king_plies < 2 * game->king_moves_limit);
}

bool proved_find(const void *store, const Game *game, const Move *move, ProvedValue *value) {
    ProvedFact fact =
        find_fact(store, move ? position_after(game->position, *move) : game->position);
    int own_limit = game->rules->king_moves_limit;
    int limit = game->king_moves_limit ? game->king_moves_limit : INT32_MAX;
    // A shorter limit can spoil a win, and a longer one a draw.
    if (is_decisive(fact.value))
        *value = limit >= own_limit && is_in_time(game, move, fact.king_plies)
                     ? fact.value
                     : at_least_drawn(fact.value);
    else
        *value = limit <= own_limit ? fact.value : nothing_proved;
    return value->at_least != VERDICT_LOSS || value->at_most != VERDICT_WIN;
}

bool proved_refresh(ProvedStore *store, Error *error) {
    proved_index_update(&store->index, &store->journal);
    return journal_read(&store->journal, error);
}

static bool load(ProvedStore *store, const Rules *rules, const char *home, Error *error) {
    *store = (ProvedStore){
        rules, .journal = {.heading = "spearhit-proved 1", .take = read_record, .context = store}};
    char name[64];
    snprintf(name, sizeof name, "%s.proved", rules->name);
    if (home)
        text_format(&store->journal.path, "%s/proofs/%s", home, name);
    const EmbeddedFile *shipped = embedded_find(&embedded_proved, name);
    return (!shipped ||
            journal_parse(&store->journal, (Span){(const char *)shipped->bytes, shipped->size},
                          error)) &&
           proved_refresh(store, error);
}

ProvedStore *proved_open(const Rules *rules, const char *home, Error *error) {
    ProvedStore *store = malloc(sizeof *store);
    if (store ? load(store, rules, home, error) : error_out_of_memory(error))
        return store;
    proved_close(store);
    return NULL;
}

void proved_close(ProvedStore *store) {
    if (!store)
        return;
    journal_close(&store->journal);
    proved_index_close(&store->index);
    position_map_free(&store->places);
    free(store->facts.items);
    free(store);
}

ProvedValue proved_by_claim(Side side, bool wins, Position position, const Move *move) {
    VerdictBounds bounds = BOUNDS_NONE;
    bounds_add_claim(&bounds, side, wins, position.turn);
    return (ProvedValue){bounds.at_least, bounds.at_most, move, move ? *move : (Move){0}};
}

ProvedFact proved_by(const Proof *proof, int strategy, Position position) {
    const ProofClaim *claim = &proof->strategies[strategy].claim;
    Move move;
    bool moves = strategy_move(&proof->strategies[strategy], position, &move);
    ProvedValue value = proved_by_claim(claim->side, claim->wins, position, moves ? &move : NULL);
    return (ProvedFact){proof->check.adjusted ? nothing_proved : value, proof->check.king_plies};
}

static void add_record(ProvedStore *store, Position position, ProvedFact fresh) {
    ProvedFact known = find_fact(store, position);
    ProvedValue value = fresh.value;
    if (!improves(&known, fresh))
        return;
    journal_add(&store->journal, position, "%s %s %s %d", verdict_name(value.at_least),
                verdict_name(value.at_most),
                value.has_move ? move_path(store->rules, position, value.move).text : "-",
                fresh.king_plies);
    store->journal.unsaved.failed |= !learn(store, position, fresh);
}

// Positions of the tables are left out, since a stored one would forget its 13-count. A job's root
// was stored, with its move, when the job ended.
static void add_below(ProvedStore *store, const Proof *proof, int strategy, Position position,
                      int plies) {
    const ProofClaim *claim = &proof->strategies[strategy].claim;
    if (is_table_leaf(position, claim->pieces, claim->even) || !position_can_move(position) ||
        position_map_find(&proof->strategies[strategy].jobs, position))
        return;
    ProvedFact fresh = proved_by(proof, strategy, position);
    MoveList next = {fresh.value.has_move, {fresh.value.move}};
    if (position.turn != claim->side)
        moves_generate(store->rules, position, &next);
    for (int i = 0; plies > 0 && i < next.count; i++)
        add_below(store, proof, strategy, position_after(position, next.moves[i]), plies - 1);
    add_record(store, position, fresh);
}

bool proved_note(ProvedStore *store, Position position, ProvedFact fact, Error *error) {
    add_record(store, position, fact);
    return journal_save(&store->journal, error);
}

bool proved_add(ProvedStore *store, const Proof *proof, int plies, Error *error) {
    for (int i = 0; i < proof->count; i++)
        add_below(store, proof, i, proof->strategies[i].claim.root, plies);
    return journal_save(&store->journal, error);
}
