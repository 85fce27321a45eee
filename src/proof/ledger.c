#include "proof/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ATTACKER, STATUS, PIECES, NODES, BLACK_PN, WHITE_PN, FIELDS };

static const char *const status_names[] = {"nothing", "guess", "open", "held", "won"};

GoalResult ledger_find(const Ledger *ledger, Position position, Side attacker) {
    const PositionEntry *entry = position_map_find(&ledger->places[attacker], position);
    return entry ? ledger->results.items[entry->value] : (GoalResult){0};
}

static bool replaces(const Ledger *ledger, Position position, Side attacker, GoalResult result) {
    return result.status == GOAL_UNTRIED ||
           result.status >= ledger_find(ledger, position, attacker).status;
}

static bool learn(Ledger *ledger, Position position, Side attacker, GoalResult result) {
    if (result.status >= GOAL_OPEN) {
        ledger->nodes += result.nodes;
        ledger->searches++;
        ledger->last_attacker = attacker;
    }
    const PositionEntry *entry = position_map_find(&ledger->places[attacker], position);
    if (entry && replaces(ledger, position, attacker, result))
        ledger->results.items[entry->value] = result;
    return entry || (ARRAY_PUSH(&ledger->results, result) &&
                     position_map_add(&ledger->places[attacker], position,
                                      (uint32_t)ledger->results.count - 1));
}

static uint64_t number_in(const JournalRecord *record, int field) {
    return strtoull(record->fields[field], NULL, 10);
}

static bool read_record(void *context, const JournalRecord *record) {
    Ledger *ledger = context;
    if (record->count != FIELDS ||
        number_in(record, PIECES) > (uint64_t)largest_leaf(ledger->pieces, ledger->even))
        return true;
    GoalResult result = {GOAL_PROVED,
                         number_in(record, NODES),
                         {number_in(record, BLACK_PN), number_in(record, WHITE_PN)},
                         false};
    while (result.status != GOAL_UNTRIED &&
           strcmp(record->fields[STATUS], status_names[result.status]) != 0)
        result.status--;
    return learn(ledger, record->position,
                 strcmp(record->fields[ATTACKER], "black") == 0 ? BLACK : WHITE, result);
}

bool ledger_open(Ledger *ledger, int pieces, int even, Error *error) {
    ledger->journal =
        (Journal){ledger->journal.path, "spearhit-ledger 1", read_record, .context = ledger};
    ledger->pieces = pieces;
    ledger->even = even;
    return journal_read(&ledger->journal, error);
}

void ledger_add_rules(Text *path, const Rules *rules, int king_moves_limit) {
    text_add(path, rules->name);
    if (king_moves_limit != rules->king_moves_limit)
        text_format(path, "-limit%d", king_moves_limit);
}

void ledger_close(Ledger *ledger) {
    journal_close(&ledger->journal);
    position_map_free(&ledger->places[BLACK]);
    position_map_free(&ledger->places[WHITE]);
    free(ledger->results.items);
}

void ledger_note(Ledger *ledger, Position position, Side attacker, GoalResult result) {
    if (!replaces(ledger, position, attacker, result))
        return;
    journal_add(&ledger->journal, position, "%s %s %d %" PRIu64 " %" PRIu64 " %" PRIu64,
                side_key(attacker), status_names[result.status],
                largest_leaf(ledger->pieces, ledger->even), result.nodes, result.pn[BLACK],
                result.pn[WHITE]);
    ledger->journal.unsaved.failed |= !learn(ledger, position, attacker, result);
}
