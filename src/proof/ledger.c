#include "proof/ledger.h"

#include "base/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ATTACKER, KIND, PIECES, NODES, BLACK_EFFORT, WHITE_EFFORT, FIELDS };

static const char *const kind_names[] = {"nothing", "guess", "open", "held", "won"};

Outturn ledger_find(const Ledger *ledger, Position position, Side attacker) {
    const PositionEntry *entry = position_map_find(&ledger->places[attacker], position);
    return entry ? ledger->outturns.items[entry->value] : (Outturn){0};
}

static bool replaces(const Ledger *ledger, Position position, Side attacker, Outturn outturn) {
    return outturn.kind == FOUND_NOTHING ||
           outturn.kind >= ledger_find(ledger, position, attacker).kind;
}

static bool learn(Ledger *ledger, Position position, Side attacker, Outturn outturn) {
    if (outturn.kind >= FOUND_OPEN) {
        ledger->nodes += outturn.nodes;
        ledger->searches++;
        ledger->last_attacker = attacker;
    }
    const PositionEntry *entry = position_map_find(&ledger->places[attacker], position);
    if (entry && replaces(ledger, position, attacker, outturn))
        ledger->outturns.items[entry->value] = outturn;
    return entry || (ARRAY_PUSH(&ledger->outturns, outturn) &&
                     position_map_add(&ledger->places[attacker], position,
                                      (uint32_t)ledger->outturns.count - 1));
}

static uint64_t number_in(const JournalRecord *record, int field) {
    return strtoull(record->fields[field], NULL, 10);
}

static bool read_record(void *context, const JournalRecord *record) {
    Ledger *ledger = context;
    if (record->count != FIELDS || number_in(record, PIECES) > (uint64_t)ledger->pieces)
        return true;
    Outturn outturn = {FOUND_WON,
                       number_in(record, NODES),
                       {number_in(record, BLACK_EFFORT), number_in(record, WHITE_EFFORT)}};
    while (outturn.kind != FOUND_NOTHING &&
           strcmp(record->fields[KIND], kind_names[outturn.kind]) != 0)
        outturn.kind--;
    return learn(ledger, record->position,
                 strcmp(record->fields[ATTACKER], "black") == 0 ? BLACK : WHITE, outturn);
}

bool ledger_open(Ledger *ledger, const char *folder, const char *name, int pieces, Error *error) {
    *ledger = (Ledger){.journal.heading = "spearhit-ledger 1", .pieces = pieces};
    text_format(&ledger->journal.path, "%s/%s", folder, name);
    return folder_make(folder, error) &&
           journal_read(&ledger->journal, (JournalReader){read_record, ledger}, error);
}

void ledger_close(Ledger *ledger) {
    text_free(&ledger->journal.path);
    text_free(&ledger->unsaved);
    position_map_free(&ledger->places[BLACK]);
    position_map_free(&ledger->places[WHITE]);
    free(ledger->outturns.items);
}

void ledger_note(Ledger *ledger, Position position, Side attacker, Outturn outturn) {
    if (!replaces(ledger, position, attacker, outturn))
        return;
    journal_format(&ledger->unsaved, position, "%s %s %d %" PRIu64 " %" PRIu64 " %" PRIu64,
                   side_key(attacker), kind_names[outturn.kind], ledger->pieces, outturn.nodes,
                   outturn.efforts[BLACK], outturn.efforts[WHITE]);
    ledger->unsaved.failed |= !learn(ledger, position, attacker, outturn);
}

bool ledger_save(Ledger *ledger, Error *error) {
    bool saved =
        text_check(&ledger->unsaved, error) &&
        (ledger->unsaved.length == 0 || journal_append(&ledger->journal, &ledger->unsaved, error));
    text_truncate(&ledger->unsaved, 0);
    return saved;
}
