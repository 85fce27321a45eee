#include "games/census.h"

#include "base/number.h"
#include "games/internal.h"
#include "games/scan.h"

#include <string.h>

enum { MOST_SUGGESTED = 8 };

static NameCount *count_name(Census *census, const GameScan *scan, Column column) {
    NameId id = names_main(&census->table, column_get(scan->blocks, column, scan->id));
    return &census->counts.items[id];
}

static void count_game(Census *census, const GameScan *scan) {
    size_t rules = facts_rules(scan->facts);
    int year = (int)(scan->facts >> YEAR_SHIFT);
    census->games++;
    census->by_rules[rules]++;
    census->last_year = max_int(census->last_year, year);
    if (year && (!census->first_year || year < census->first_year))
        census->first_year = year;

    static const Column columns[NAME_KINDS] = {COLUMN_BLACK, COLUMN_EVENT, COLUMN_OPENING};
    NameCount *first = count_name(census, scan, columns[census->table.kind]);
    first->games++;
    first->by_rules[rules]++;
    if (census->table.kind != NAMES_PLAYERS)
        return;
    NameCount *white = count_name(census, scan, COLUMN_WHITE);
    first->by_side[BLACK]++;
    white->by_side[WHITE]++;
    white->games += white != first;
    white->by_rules[rules] += white != first;
}

static int most_games_first(const void *first, const void *second) {
    const NameCount *ours = first, *theirs = second;
    if (ours->games != theirs->games)
        return ours->games > theirs->games ? -1 : 1;
    return strcmp(ours->name, theirs->name);
}

// Leaves only the names that have games and are chosen, in order.
static void list_names(Census *census, const bool *chosen) {
    for (NameId id = 1; id < census->table.entries.count; id++) {
        NameCount count = census->counts.items[id];
        count.id = id;
        count.name = names_spelling(&census->table, id);
        if (count.games && (!chosen || chosen[id]))
            census->counts.items[census->counts.count++] = count;
    }
    qsort(census->counts.items, census->counts.count, sizeof(NameCount), most_games_first);
}

bool census_take(Collection *collection, const GameFilter *filter, NameKind kind, const char *query,
                 NameMatch enough, Census *census, Error *error) {
    Blocks *blocks = &collection->blocks;
    *census = (Census){0};
    if (!blocks_begin(blocks, false, error))
        return false;
    census->table = names_read(blocks, kind);
    census->counts.items = calloc(census->table.entries.count + 1, sizeof(NameCount));
    if (census->counts.items) {
        GameScan scan = scan_start(blocks, filter);
        while (scan_next(&scan))
            count_game(census, &scan);
        scan_free(&scan);
        bool *chosen = query ? names_choose(&census->table, query, enough) : NULL;
        list_names(census, chosen);
        free(chosen);
    } else {
        blocks_lack_memory(blocks);
    }
    return collection_end_reading(collection, error);
}

void census_free(Census *census) {
    names_free(&census->table);
    free(census->counts.items);
}

static bool refuse_player(const Census *census, const char *query, Error *error) {
    if (!census->counts.count)
        return error_set(error, ERROR_INPUT, "the collection has no game of '%.100s'", query);
    Text names = {0};
    for (size_t i = 0; i < census->counts.count && i < MOST_SUGGESTED; i++)
        text_format(&names, "%s'%.100s'", i ? " or " : "", census->counts.items[i].name);
    error_set(error, ERROR_INPUT, "'%.100s' could be %s%s", query, text_string(&names),
              census->counts.count > MOST_SUGGESTED ? ", or others" : "");
    text_free(&names);
    return false;
}

bool collection_one_player(Collection *collection, const char *query, Text *name, Error *error) {
    Census census;
    bool done = census_take(collection, &(GameFilter){0}, NAMES_PLAYERS, query, MATCH_EXACT,
                            &census, error) &&
                (census.counts.count == 1 || refuse_player(&census, query, error));
    if (done)
        text_add(name, census.counts.items[0].name);
    census_free(&census);
    return done && text_check(name, error);
}

static bool commit_players(NameTable *players, bool sound, Error *error) {
    players->changed = true;
    if (sound) {
        names_write(players);
        sound = blocks_commit(players->blocks, error);
    } else {
        blocks_abandon(players->blocks);
    }
    names_free(players);
    return sound;
}

bool collection_join(Collection *collection, const char *spelling, const char *to, Error *error) {
    if (!collection_begin(collection, error))
        return false;
    NameTable players = names_read(&collection->blocks, NAMES_PLAYERS);
    NameId old = names_add(&players, spelling), main = names_add(&players, to);
    old = names_main(&players, old);
    main = names_main(&players, main);
    for (NameId id = 1; id < players.entries.count; id++)
        if (names_main(&players, id) == old)
            players.entries.items[id].main = main;
    bool sound =
        blocks_check(players.blocks, error) &&
        ((old && main) || error_set(error, ERROR_INPUT, "a name needs a letter or a digit"));
    return commit_players(&players, sound, error);
}

bool collection_separate(Collection *collection, const char *spelling, Error *error) {
    if (!collection_begin(collection, error))
        return false;
    NameTable players = names_read(&collection->blocks, NAMES_PLAYERS);
    NameId parted = names_add(&players, spelling);
    bool was_joined = false;
    for (NameId id = 1; id < players.entries.count; id++) {
        NameId *main = &players.entries.items[id].main;
        if (*main != id && (id == parted || *main == parted)) {
            *main = id;
            was_joined = true;
        }
    }
    bool sound = blocks_check(players.blocks, error) &&
                 (was_joined ||
                  error_set(error, ERROR_INPUT, "'%.100s' is joined to no other name", spelling));
    return commit_players(&players, sound, error);
}
