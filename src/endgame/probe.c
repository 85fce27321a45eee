// The full probe of the endgame tables: a game's value, its moves in order, and the best line.
#include "base/number.h"
#include "endgame/in_time.h"

const TableValue table_value_unknown = {.bounds = {VERDICT_LOSS, VERDICT_WIN},
                                        .plies = NO_PLIES,
                                        .progress = NO_PLIES,
                                        .uncounted_plies = NO_PLIES};

static bool is_large(Position position) {
    return position_piece_count(position) > TABLES_PLIES_PIECES;
}

static bool is_decisive(Verdict verdict) {
    return verdict == VERDICT_WIN || verdict == VERDICT_LOSS;
}

static TableValue value_within(VerdictBounds bounds) {
    TableValue value = table_value_unknown;
    value.bounds = bounds;
    value.verdict = verdict_within(bounds);
    return value;
}

// The stored distance of a win or loss, by DTC if that is wanted and kept, and otherwise by DTZ.
static int stored_distance(Tables *tables, Position position, bool to_conversion) {
    TableEntry entry;
    if (position_can_capture(position, position.turn))
        return 1;
    if (!position_can_step(position))
        return 0;
    if (!tables_find(tables, position, &entry))
        return NO_PLIES;
    bool has_dtc = entry.table->file.class.keeps[METRIC_DTC];
    return entry_distance(tables, &entry, to_conversion && has_dtc ? METRIC_DTC : METRIC_DTZ);
}

static int winners_steps(Verdict verdict, int dtz) {
    return dtz == NO_PLIES ? NO_PLIES : max_int(dtz - (verdict == VERDICT_LOSS), 0) / 2;
}

// The count that is nearest to its end, unless a repetition is to blame.
static DrawReason nearest_limit(const TimeJudge *judge, Position position, Counts counts) {
    const Rules *rules = tables_rules(judge->tables);
    int limit = judge->king_moves_limit;
    if (judge->has_repeated && is_decisive(fetched_verdict(judge->tables, position, counts, limit)))
        return DRAW_REPETITION;
    int left = counts_plies_left(rules, 0, counts, position);
    if (limit == 0 || left >= 2 * limit - counts.king_plies)
        return counts.short_plies && limit == 0 ? DRAW_SHORT_ENDING : DRAW_KING_MOVES;
    return counts.short_plies         ? DRAW_SHORT_ENDING
           : counts.three_kings_plies ? DRAW_THREE_KINGS
                                      : DRAW_SAME_MATERIAL;
}

// `in_full` adds what is only for show, and may cost a search of its own.
static TableValue value_of(TimeJudge *judge, Position position, Counts counts, bool in_full) {
    Tables *tables = judge->tables;
    TableValue value = value_within(judge_bounds(judge, position, counts));
    if (is_decisive(value.verdict)) {
        value.plies = in_full ? judge_plies(judge, position, counts) : NO_PLIES;
        if (is_large(position))
            value.progress = winners_steps(value.verdict, stored_distance(tables, position, false));
        return value;
    }
    Outcome uncounted =
        counts.thirteen_running ? stored_plies(tables, position, true) : OUTCOME_NONE;
    if (outcome_counted(uncounted, position.turn == counts.lone_side, counts.thirteen) !=
        uncounted) {
        value.saved_by_count = true;
        value.uncounted_plies = outcome_distance(uncounted);
        value.limit = DRAW_THIRTEEN;
    } else if (in_full) {
        const Rules *rules = tables_rules(tables);
        Verdict at_zero = fetched_verdict(tables, position, (Counts){0}, rules->king_moves_limit);
        if (at_zero != VERDICT_UNKNOWN && at_zero != value.verdict)
            value.limit = nearest_limit(judge, position, counts);
    }
    return value;
}

TableValue tables_probe(Tables *tables, const Game *game) {
    Result result = game_result(game);
    if (result == RESULT_DRAW)
        return value_within((VerdictBounds){VERDICT_DRAW, VERDICT_DRAW});
    TimeJudge judge = {.tables = tables, .king_moves_limit = game->king_moves_limit};
    TableValue value = judge_start(&judge, game)
                           ? value_of(&judge, game->position, game->counts, true)
                           : table_value_unknown;
    judge_free(&judge);
    return value;
}

static TableValue value_before(TableValue after, Position position, Move move, int dtz) {
    TableValue value = after;
    value.verdict = verdict_opposite(after.verdict);
    value.bounds = (VerdictBounds){verdict_opposite(after.bounds.at_most),
                                   verdict_opposite(after.bounds.at_least)};
    value.plies += after.plies != NO_PLIES;
    value.uncounted_plies += after.uncounted_plies != NO_PLIES;
    bool king_step = !move.captured && squares_have(position.kings, move.from);
    if (is_large(position) && is_decisive(value.verdict))
        value.progress = king_step ? winners_steps(value.verdict, dtz + (dtz != NO_PLIES)) : 0;
    return value;
}

// How long a win takes after the move, in an order that falls as the winner goes on: the plies to
// the end where the tables have them, and otherwise the distance to the nearest goal first.
static int win_length(Tables *tables, Position position, Move move, int plies) {
    enum { STEP = 1 << 9 };
    Position after = position_after(position, move);
    int stored =
        plies != NO_PLIES ? plies - 1 : outcome_distance(stored_plies(tables, after, false));
    int distance = stored_distance(tables, after, true);
    int rest = stored >= 0 ? stored : STEP / 2 + distance;
    if (!is_large(position))
        return rest;
    TableEntry entry;
    bool by_dtc =
        tables_find(tables, position, &entry) && entry.table->file.class.keeps[METRIC_DTC];
    bool reaches_goal =
        move.captured || move.crowns || (!by_dtc && !squares_have(position.kings, move.from));
    return (reaches_goal ? 0 : distance + 1) * STEP + rest;
}

// The greater the better. Among equal verdicts the winner hurries and the loser delays.
static int move_merit(Tables *tables, Position position, Move move, TableValue value) {
    enum { STEP = 1 << 20 };
    int hope = (int)value.bounds.at_least + (int)value.bounds.at_most - 2 * VERDICT_DRAW;
    int preference = -STEP / 4; // of a move of which nothing is known
    if (hope != 0) {
        int length = win_length(tables, position, move, value.plies);
        preference = hope > 0 ? -length : length;
    } else if (value.saved_by_count) {
        // The stronger side keeps what threat it has.
        preference = value.uncounted_plies % 2 ? ANY_PLIES - value.uncounted_plies
                                               : value.uncounted_plies - ANY_PLIES;
    } else if (value.verdict == VERDICT_DRAW) {
        // Neither side gives a piece away for nothing.
        Position after = position_after(position, move);
        preference = -position_can_capture(after, after.turn);
    }
    return hope * STEP + preference;
}

static bool rank_moves(TimeJudge *judge, const Game *game, bool in_full, TableMoves *ranked) {
    Position position = game->position;
    MoveList list;
    moves_generate(game->rules, position, &list);
    int merits[MAX_MOVES];
    bool started = judge_start(judge, game);
    bool known = started;
    for (ranked->count = 0; started && ranked->count < list.count; ranked->count++) {
        Move move = list.moves[ranked->count];
        Position after = position_after(position, move);
        TableValue value = value_within((VerdictBounds){VERDICT_DRAW, VERDICT_DRAW});
        value.limit = DRAW_REPETITION;
        if (!judge_is_repetition(judge, after))
            value = value_of(judge, after, counts_after(game->rules, game->counts, position, move),
                             in_full);
        bool needs_dtz = is_large(after) && is_decisive(value.verdict);
        value = value_before(value, position, move,
                             needs_dtz ? stored_distance(judge->tables, after, false) : 0);
        known = known && value.verdict != VERDICT_UNKNOWN;
        int merit = move_merit(judge->tables, position, move, value);
        int place = ranked->count;
        for (; place > 0 && merits[place - 1] < merit; place--) {
            merits[place] = merits[place - 1];
            ranked->moves[place] = ranked->moves[place - 1];
        }
        merits[place] = merit;
        ranked->moves[place] = (TableMove){move, value};
    }
    return known;
}

static bool rank_once(Tables *tables, const Game *game, bool hasty, TableMoves *ranked) {
    TimeJudge judge = {tables, game->king_moves_limit, .hasty = hasty};
    bool known = rank_moves(&judge, game, true, ranked);
    judge_free(&judge);
    return known;
}

bool tables_rank_moves(Tables *tables, const Game *game, TableMoves *ranked) {
    return rank_once(tables, game, true, ranked);
}

bool tables_rank_moves_thoroughly(Tables *tables, const Game *game, TableMoves *ranked) {
    return rank_once(tables, game, false, ranked);
}

static bool find_best_move(TimeJudge *judge, const Game *game, Move *move) {
    TableMoves ranked;
    bool known = rank_moves(judge, game, false, &ranked);
    if (ranked.count == 0 || (!known && ranked.moves[0].value.verdict != VERDICT_WIN))
        return false;
    *move = ranked.moves[0].move;
    return true;
}

bool tables_best_line(Tables *tables, const Game *game, const Move *first, int plies,
                      TableLine *line, Error *error) {
    TimeJudge judge = {.tables = tables, .king_moves_limit = game->king_moves_limit};
    Game played;
    bool found = game_copy(&played, game, error);
    for (line->length = 0; found && line->length < min_int(plies, MAX_TABLE_LINE) &&
                           game_result(&played) == RESULT_NONE;
         line->length++) {
        Move *move = &line->moves[line->length];
        if (first && line->length == 0)
            *move = *first;
        else if ((line->length >= 2 && tables_must_fetch(tables, played.position)) ||
                 !find_best_move(&judge, &played, move))
            break;
        found = game_play(&played, *move, error);
    }
    judge_free(&judge);
    game_free(&played);
    return found;
}
