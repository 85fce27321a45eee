#include "games/scan.h"

static ChosenNames choose(Blocks *blocks, NameKind kind, const char *query) {
    if (!query)
        return (ChosenNames){0};
    NameTable names = names_read(blocks, kind);
    // "Smith" is one player even if there is a "Smith J.", but "Open" is every such event.
    ChosenNames chosen = {
        names_choose(&names, query, kind == NAMES_PLAYERS ? MATCH_EXACT : MATCH_WORDS),
        names.entries.count};
    names_free(&names);
    return chosen;
}

GameScan scan_start(Blocks *blocks, const GameFilter *filter) {
    return (GameScan){
        .id = blocks->last_id + 1,
        .position = {.term = filter->position ? term_of_position(*filter->position) : 0},
        .blocks = blocks,
        .filter = filter,
        .material = {.term = filter->material ? term_of_material(*filter->material) : 0},
        .player = choose(blocks, NAMES_PLAYERS, filter->player),
        .opponent = choose(blocks, NAMES_PLAYERS, filter->opponent),
        .event = choose(blocks, NAMES_EVENTS, filter->event),
        .opening = choose(blocks, NAMES_OPENINGS, filter->opening)};
}

void scan_free(GameScan *scan) {
    text_free(&scan->position.bucket);
    text_free(&scan->material.bucket);
    free(scan->player.chosen);
    free(scan->opponent.chosen);
    free(scan->event.chosen);
    free(scan->opening.chosen);
}

ALWAYS_INLINE bool has_name(GameScan *scan, const ChosenNames *names, Column column) {
    if (!names->chosen)
        return true;
    NameId id = column_get(scan->blocks, column, scan->id);
    return id < names->count && names->chosen[id];
}

static bool has_result(WantedResult wanted, Result result, Side side) {
    const Result results[] = {[WANT_ANY_RESULT] = result,
                              [WANT_BLACK_WINS] = RESULT_BLACK,
                              [WANT_WHITE_WINS] = RESULT_WHITE,
                              [WANT_DRAWS] = RESULT_DRAW,
                              [WANT_UNFINISHED] = RESULT_NONE,
                              [WANT_PLAYER_WINS] = result_win_for(side),
                              [WANT_PLAYER_LOSSES] = result_win_for(side_other(side))};
    return results[wanted] == result;
}

ALWAYS_INLINE bool played_as(GameScan *scan, Side side) {
    const GameFilter *filter = scan->filter;
    scan->side = side;
    return (!filter->has_side || filter->side == side) &&
           has_name(scan, &scan->player, side == BLACK ? COLUMN_BLACK : COLUMN_WHITE) &&
           has_name(scan, &scan->opponent, side == BLACK ? COLUMN_WHITE : COLUMN_BLACK) &&
           (!filter->result || has_result(filter->result, facts_result(scan->facts), side));
}

static bool matches(GameScan *scan) {
    const GameFilter *filter = scan->filter;
    uint32_t facts = scan->facts = column_get(scan->blocks, COLUMN_FACTS, scan->id);
    int year = (int)(facts >> YEAR_SHIFT);
    return facts && (!filter->rules || filter->rules == &rules_all[facts_rules(facts)]) &&
           year >= filter->first_year && (!filter->last_year || year <= filter->last_year) &&
           !(filter->imported_only && facts & FACT_SAVED_ONLY) &&
           (played_as(scan, BLACK) || played_as(scan, WHITE)) &&
           has_name(scan, &scan->event, COLUMN_EVENT) &&
           has_name(scan, &scan->opening, COLUMN_OPENING);
}

bool scan_next(GameScan *scan) {
    // Each cursor skips to its next game, until they and the columns agree on one.
    for (GameId id = scan->id - 1; id && !scan->blocks->failure.kind;) {
        scan->id = id;
        if (scan->filter->position)
            id = scan->id = index_seek(&scan->position, scan->blocks, id);
        if (id && scan->filter->material)
            id = index_seek(&scan->material, scan->blocks, id);
        if (id && id == scan->id) {
            if (matches(scan))
                return true;
            id--;
        }
    }
    return false;
}
