#include "endgame/in_time.h"

#include "base/number.h"

#include <limits.h>

enum {
    SEARCH_NODES = 400000, // about a third of a second
    HASTY_SEARCH_NODES = 10000,
    LATER_SEARCH_NODES = 1000, // once one of its kind has given up
    MAX_SEARCH_DEPTH = 200,
    LONGEST_RUN = 120, // of kings' steps that a search tries, where the limit allows more
    MOST_DELAY = 8     // by which the counts may lengthen a win before its length goes unknown
};

typedef enum { TIME_TOO_SHORT, TIME_IN_DOUBT, TIME_ENOUGH } TimeLeft;

static const VerdictBounds nothing_known = {VERDICT_LOSS, VERDICT_WIN};

// The stored values bound those under a stricter limit. Under a looser one they do so only if the
// rule set's own limit never bit.
static bool bounds_hold(const TableFile *file, int limit, uint64_t run) {
    return (limit > 0 && 2 * limit <= file->class.king_plies) ||
           run <= (uint64_t)file->class.king_plies;
}

// A position that is stored as won or lost, and where the game's counts stand in it.
typedef struct {
    const TimeJudge *judge;
    TableEntry entry;
    Verdict verdict;
    Position position;
    Counts counts;
    int king_plies_left;
    int ending_plies_left; // by every count but that one and the 13-count
    bool near_repetition;  // it could still come to a position that has stood twice
} TimedEntry;

static bool is_unhurried(const TimedEntry *timed) {
    const Counts *counts = &timed->counts;
    bool russian = timed->entry.table->file.rules->draws == DRAWS_RUSSIAN;
    return timed->king_plies_left >= timed->entry.table->file.class.king_plies &&
           !counts->short_plies &&
           !(russian && (counts->material_plies || counts->three_kings_plies));
}

// Best play by a metric only comes to positions that are nearer its goal.
static bool avoids_repetition(const TimedEntry *timed, Metric metric, int distance) {
    return !timed->near_repetition || distance <= timed->judge->nearest_repeated[metric];
}

// Whether the quickest win at zero counts, which takes `dtm` plies, can be played now.
static bool quickest_win_fits(const TimedEntry *timed, int dtm) {
    const TableFile *file = &timed->entry.table->file;
    DrawRules draws = file->rules->draws;
    int pieces = material_pieces(file->index.material);
    if (dtm >= FAR_DISTANCE || !avoids_repetition(timed, METRIC_DTM, dtm))
        return false;
    // DTM allows for the limit on kings' steps alone. Up to four pieces no other count lengthens
    // it, as .ci/checks/endings.py shows. With five, one that starts later might.
    if (draws == DRAWS_RUSSIAN && pieces > 4 &&
        dtm > (material_lead(file->index.material) > 1 ? THREE_KINGS_PLIES
                                                       : same_material_plies(pieces)))
        return false;
    int enough = file->class.king_plies;
    if (draws == DRAWS_POOL)
        enough = min_int(enough, (int)file->totals.plies_run);
    bool kings_fit = timed->king_plies_left >= min_int(dtm, enough);
    return is_unhurried(timed) || (dtm <= timed->ending_plies_left && kings_fit);
}

static int own_ending_plies_left(const TimedEntry *timed) {
    const ClassRules *class = &timed->entry.table->file.class;
    const Counts *counts = &timed->counts;
    return class->ending_plies - (class->ending_count == DRAW_SHORT_ENDING ? counts->short_plies
                                  : class->ending_count == DRAW_THREE_KINGS
                                      ? counts->three_kings_plies
                                      : counts->material_plies);
}

// `plies` is how soon the game must end. `*spare` is the least that any count leaves over.
static TimeLeft time_left(const TimedEntry *timed, int plies, int *spare) {
    const TableFile *file = &timed->entry.table->file;
    const ClassRules *class = &file->class;
    const Counts *counts = &timed->counts;
    int limit = timed->judge->king_moves_limit;
    // Whether each later run of kings' steps gets as long as it needs.
    bool later_fits =
        limit == 0 || 2 * limit >= class->king_plies ||
        (file->rules->draws == DRAWS_POOL && 2 * (uint64_t)limit >= file->totals.verdict_run);
    *spare = 0;
    if (plies == ANY_PLIES && is_unhurried(timed) && !timed->near_repetition &&
        (!counts->thirteen_running || (class->thirteen && counts->thirteen == 0)))
        return TIME_ENOUGH;

    // Each distance is read only if it is needed, since its block may be slow to expand.
    Tables *tables = timed->judge->tables;
    int dtm = class->keeps[METRIC_DTM] ? entry_distance(tables, &timed->entry, METRIC_DTM) : 0;
    if (dtm == NO_PLIES)
        return TIME_IN_DOUBT;
    if (dtm > plies ||
        (counts->thirteen_running &&
         outcome_counted(outcome_of(timed->verdict, dtm), timed->position.turn == counts->lone_side,
                         counts->thirteen) == OUTCOME_DRAW))
        return TIME_TOO_SHORT;
    if (class->keeps[METRIC_DTM] && quickest_win_fits(timed, dtm))
        return TIME_ENOUGH;

    int dtc = class->keeps[METRIC_DTC] ? entry_distance(tables, &timed->entry, METRIC_DTC) : 0;
    int dtz = entry_distance(tables, &timed->entry, METRIC_DTZ);
    if (dtc == NO_PLIES || dtz == NO_PLIES)
        return TIME_IN_DOUBT;
    *spare = min_int(timed->king_plies_left - dtz, plies == ANY_PLIES ? INT_MAX : plies - dtm);
    if (class->keeps[METRIC_DTC])
        *spare = min_int(*spare, own_ending_plies_left(timed) - dtc);
    if (*spare < 0)
        return TIME_TOO_SHORT;
    bool on_diagonal = counts->short_plies > 0 && class->ending_count != DRAW_SHORT_ENDING;
    if (plies != ANY_PLIES || counts->thirteen_running || on_diagonal || !later_fits)
        return TIME_IN_DOUBT;
    bool fits = !class->keeps[METRIC_DTC]
                    ? avoids_repetition(timed, METRIC_DTZ, dtz)
                    : avoids_repetition(timed, METRIC_DTC, dtc) &&
                          dtc <= timed->ending_plies_left &&
                          timed->king_plies_left >= min_int(dtc, class->king_plies);
    return fits ? TIME_ENOUGH : TIME_IN_DOUBT;
}

static bool have_same_men(Position first, Position second) {
    return position_men(first, BLACK) == position_men(second, BLACK) &&
           position_men(first, WHITE) == position_men(second, WHITE) &&
           position_piece_count(first) == position_piece_count(second);
}

// The position must have a move, and no capture. Fills in the rest only for a win or a loss.
static Verdict read_entry(const TimeJudge *judge, Position position, Counts counts,
                          TimedEntry *timed) {
    if (!(judge->never_waits ? tables_find_at_hand : tables_find)(judge->tables, position,
                                                                  &timed->entry))
        return VERDICT_UNKNOWN;
    Verdict verdict = entry_verdict(judge->tables, &timed->entry);
    if (verdict != VERDICT_WIN && verdict != VERDICT_LOSS)
        return verdict;
    const Rules *rules = timed->entry.table->file.rules;
    int limit = judge->king_moves_limit;
    *timed = (TimedEntry){judge,
                          timed->entry,
                          verdict,
                          position,
                          counts,
                          limit > 0 ? 2 * limit - counts.king_plies : INT_MAX,
                          counts_plies_left(rules, 0, counts, position),
                          judge->has_repeated && have_same_men(position, judge->root)};
    return verdict;
}

// The verdict if the game is over by anything but repetition.
static Verdict verdict_if_over(const TimeJudge *judge, Position position, Counts counts,
                               bool capturing) {
    if (!capturing && !position_can_step(position))
        return VERDICT_LOSS;
    if (!position_pieces(position, side_other(position.turn)))
        return VERDICT_WIN;
    return counts_draw(tables_rules(judge->tables), judge->king_moves_limit, counts, position)
               ? VERDICT_DRAW
               : VERDICT_UNKNOWN;
}

static VerdictBounds glance(const TimeJudge *judge, Position position, Counts counts);

__attribute__((noinline)) static VerdictBounds
glance_at_captures(const TimeJudge *judge, Position position, Counts counts) {
    const Rules *rules = tables_rules(judge->tables);
    MoveList list;
    moves_generate_captures(rules, position, &list);
    VerdictBounds best = {VERDICT_LOSS, VERDICT_LOSS};
    for (int i = 0; i < list.count && best.at_least != VERDICT_WIN; i++) {
        VerdictBounds reply = glance(judge, position_after(position, list.moves[i]),
                                     counts_after(rules, counts, position, list.moves[i]));
        best.at_least = (Verdict)max_int((int)best.at_least, (int)verdict_opposite(reply.at_most));
        best.at_most = (Verdict)max_int((int)best.at_most, (int)verdict_opposite(reply.at_least));
    }
    return best;
}

static VerdictBounds glance(const TimeJudge *judge, Position position, Counts counts) {
    bool capturing = position_can_capture(position, position.turn);
    Verdict verdict = verdict_if_over(judge, position, counts, capturing);
    if (verdict != VERDICT_UNKNOWN)
        return (VerdictBounds){verdict, verdict};
    if (capturing)
        return glance_at_captures(judge, position, counts);
    TimedEntry timed;
    verdict = read_entry(judge, position, counts, &timed);
    if (verdict == VERDICT_UNKNOWN)
        return nothing_known;
    int spare;
    TimeLeft left = verdict == VERDICT_DRAW ? TIME_TOO_SHORT : time_left(&timed, ANY_PLIES, &spare);
    const TableFile *file = &timed.entry.table->file;
    if (left == TIME_ENOUGH)
        return (VerdictBounds){verdict, verdict};
    if (left == TIME_TOO_SHORT &&
        bounds_hold(file, judge->king_moves_limit, file->totals.verdict_run))
        return (VerdictBounds){VERDICT_DRAW, VERDICT_DRAW};
    return (VerdictBounds){verdict == VERDICT_WIN ? VERDICT_DRAW : VERDICT_LOSS,
                           verdict == VERDICT_LOSS ? VERDICT_DRAW : VERDICT_WIN};
}

ALWAYS_INLINE VerdictBounds glance_alone(Tables *tables, Position position, Counts counts,
                                         int king_moves_limit, bool never_waits) {
    if (position_piece_count(position) > tables_pieces(tables))
        return nothing_known;
    TimeJudge judge;
    judge.tables = tables;
    judge.king_moves_limit = king_moves_limit;
    judge.has_repeated = false;
    judge.never_waits = never_waits;
    if (!counts.thirteen_running && position_is_three_kings_to_one(position)) {
        Counts started = counts_start(tables_rules(tables), position);
        counts.thirteen_running = started.thirteen_running;
        counts.lone_side = started.lone_side;
    }
    return glance(&judge, position, counts);
}

VerdictBounds tables_bounds(Tables *tables, Position position, Counts counts,
                            int king_moves_limit) {
    return glance_alone(tables, position, counts, king_moves_limit, true);
}

Verdict fetched_verdict(Tables *tables, Position position, Counts counts, int king_moves_limit) {
    return verdict_within(glance_alone(tables, position, counts, king_moves_limit, false));
}

static void forget_searches(TimeJudge *judge) {
    position_map_free(&judge->tried);
    judge->times.count = 0;
}

// A position that is stored as a draw is on no winning line. One that cannot be read may be on any.
static void note_repeated(TimeJudge *judge, Position position) {
    TableEntry entry;
    Verdict verdict = tables_find(judge->tables, position, &entry)
                          ? entry_verdict(judge->tables, &entry)
                          : VERDICT_UNKNOWN;
    for (Metric metric = METRIC_DTC; verdict != VERDICT_DRAW && metric < METRIC_COUNT; metric++)
        if (verdict == VERDICT_UNKNOWN)
            judge->nearest_repeated[metric] = NO_PLIES;
        else if (entry.table->file.class.keeps[metric])
            judge->nearest_repeated[metric] = min_int(
                judge->nearest_repeated[metric], entry_distance(judge->tables, &entry, metric));
}

bool judge_start(TimeJudge *judge, const Game *game) {
    position_map_free(&judge->repeated);
    judge->root = game->position;
    bool had_repeated = judge->has_repeated;
    judge->has_repeated = false;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        judge->nearest_repeated[metric] = INT_MAX;
    size_t count = game->history.count;
    for (size_t back = 0; back <= game->counts.king_plies && back <= count; back++) {
        Position position = back ? game->history.items[count - back].position : game->position;
        PositionEntry *seen = position_map_insert(&judge->repeated, position, 0);
        if (!seen)
            return false;
        if (++seen->value == 2) {
            judge->has_repeated = true;
            note_repeated(judge, position);
        }
    }
    if (had_repeated || judge->has_repeated)
        forget_searches(judge);
    return true;
}

void judge_free(TimeJudge *judge) {
    position_map_free(&judge->repeated);
    position_map_free(&judge->tried);
    free(judge->times.items);
}

// A win never needs to come back to a position, so only those that have stood twice matter.
bool judge_is_repetition(const TimeJudge *judge, Position position) {
    const PositionEntry *seen =
        judge->has_repeated ? position_map_find(&judge->repeated, position) : NULL;
    return seen && seen->value >= 2;
}

static TimeLeft time_for_winner(TimeJudge *judge, Position position, Counts counts, int plies,
                                int *spare) {
    Verdict wanted = position.turn == judge->winner ? VERDICT_WIN : VERDICT_LOSS;
    bool capturing = position_can_capture(position, position.turn);
    Verdict verdict = verdict_if_over(judge, position, counts, capturing);
    *spare = INT_MAX;
    if (verdict != VERDICT_UNKNOWN || plies == 0)
        return verdict == wanted ? TIME_ENOUGH : TIME_TOO_SHORT;
    if (capturing)
        return TIME_IN_DOUBT;
    TimedEntry timed;
    verdict = read_entry(judge, position, counts, &timed);
    judge->gave_up |= verdict == VERDICT_UNKNOWN;
    return verdict == wanted ? time_left(&timed, plies, spare) : TIME_TOO_SHORT;
}

#define TOP_BITS 0x8080808080808080U

static uint64_t time_used(const TimeJudge *judge, Counts counts, int plies) {
    bool russian = tables_rules(judge->tables)->draws == DRAWS_RUSSIAN;
    int thirteen = counts.thirteen_running + counts.thirteen;
    int used[] = {1,
                  counts.king_plies,
                  russian ? counts.material_plies : 0,
                  russian ? counts.three_kings_plies : 0,
                  counts.short_plies,
                  counts.lone_side == BLACK ? thirteen : 0,
                  counts.lone_side == WHITE ? thirteen : 0,
                  ANY_PLIES - plies};
    uint64_t packed = 0;
    for (size_t i = 0; i < COUNT_OF(used); i++)
        packed = packed << 8 | (uint64_t)min_int(used[i], 127);
    return packed;
}

static bool uses_no_more(uint64_t first, uint64_t second) {
    return first && (((second | TOP_BITS) - first) & TOP_BITS) == TOP_BITS;
}

static bool wins_in_time(TimeJudge *judge, Position position, Counts counts, int plies, int depth);

// The moves that the stored distances settle come first. Of the rest, the winner tries those that
// leave most time, and the defender those that leave least.
static bool try_moves(TimeJudge *judge, Position position, Counts counts, int plies, int depth) {
    const Rules *rules = tables_rules(judge->tables);
    bool attacking = position.turn == judge->winner;
    MoveList list;
    moves_generate(rules, position, &list);
    plies -= plies != ANY_PLIES;
    int promise[MAX_MOVES];
    int doubts = 0;
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        Position after = position_after(position, move);
        int spare = 0;
        TimeLeft left =
            judge_is_repetition(judge, after)
                ? TIME_TOO_SHORT
                : time_for_winner(judge, after, counts_after(rules, counts, position, move), plies,
                                  &spare);
        if (left == (attacking ? TIME_ENOUGH : TIME_TOO_SHORT))
            return attacking;
        if (left != TIME_IN_DOUBT)
            continue;
        int at = doubts++;
        for (spare = attacking ? spare : -spare; at > 0 && promise[at - 1] < spare; at--) {
            promise[at] = promise[at - 1];
            list.moves[at] = list.moves[at - 1];
        }
        promise[at] = spare;
        list.moves[at] = move;
    }
    for (int i = 0; i < doubts; i++)
        if (wins_in_time(judge, position_after(position, list.moves[i]),
                         counts_after(rules, counts, position, list.moves[i]), plies,
                         depth + 1) == attacking)
            return attacking;
    return !attacking;
}

// For a position that is in doubt. A win is always sure, and a failure is unless the search gave
// up.
static bool wins_in_time(TimeJudge *judge, Position position, Counts counts, int plies, int depth) {
    uint32_t next = (uint32_t)judge->times.count;
    const PositionEntry *entry = ARRAY_RESERVE(&judge->times, next + 1)
                                     ? position_map_insert(&judge->tried, position, next)
                                     : NULL;
    judge->gave_up |= !entry || depth > MAX_SEARCH_DEPTH || judge->nodes_left-- <= 0;
    if (judge->gave_up)
        return false;
    uint32_t place = entry->value;
    if (place == next)
        judge->times.items[judge->times.count++] = (TimesTried){0};
    uint64_t used = time_used(judge, counts, plies);
    if (uses_no_more(used, judge->times.items[place].won))
        return true;
    if (uses_no_more(judge->times.items[place].failed, used))
        return false;
    bool won = try_moves(judge, position, counts, plies, depth);
    *(won ? &judge->times.items[place].won : &judge->times.items[place].failed) = used;
    return won;
}

// `plies` is how soon the game must end, or ANY_PLIES.
static TimeLeft search(TimeJudge *judge, Position position, Counts counts, int plies, Side winner) {
    if (winner != judge->winner || judge->gave_up)
        forget_searches(judge);
    judge->winner = winner;
    bool of_plies = plies != ANY_PLIES;
    judge->nodes_left = judge->has_given_up[of_plies] ? LATER_SEARCH_NODES
                        : of_plies && judge->hasty    ? HASTY_SEARCH_NODES
                                                      : SEARCH_NODES;
    judge->gave_up = false;
    // With no limit a search could go round for ever, so it sets itself a generous one.
    int limit = judge->king_moves_limit;
    if (limit == 0 || 2 * limit > LONGEST_RUN) {
        int left = limit ? min_int(2 * limit - counts.king_plies, LONGEST_RUN) : LONGEST_RUN;
        counts.king_plies = (uint16_t)(LONGEST_RUN - left);
        judge->king_moves_limit = LONGEST_RUN / 2;
    }
    int spare;
    TimeLeft left = time_for_winner(judge, position, counts, plies, &spare);
    bool won = left == TIME_IN_DOUBT ? wins_in_time(judge, position, counts, plies, 0)
                                     : left == TIME_ENOUGH;
    bool thorough = !judge->gave_up && judge->king_moves_limit == limit;
    judge->king_moves_limit = limit;
    judge->has_given_up[of_plies] |= judge->gave_up;
    return won ? TIME_ENOUGH : thorough ? TIME_TOO_SHORT : TIME_IN_DOUBT;
}

// Whether no looser limit than the rule set's makes the stored verdicts, or DTM, too pessimistic.
static bool stored_bounds_hold(const TimeJudge *judge, Position position, bool of_plies) {
    int limit = judge->king_moves_limit;
    TableEntry entry;
    if (!tables_find(judge->tables, position, &entry))
        return limit > 0 && limit <= tables_rules(judge->tables)->king_moves_limit;
    const TableFile *file = &entry.table->file;
    return bounds_hold(file, limit, file->totals.verdict_run) &&
           (!of_plies || bounds_hold(file, limit, file->totals.plies_run));
}

VerdictBounds judge_bounds(TimeJudge *judge, Position position, Counts counts) {
    VerdictBounds bounds = glance(judge, position, counts);
    if (bounds.at_most - bounds.at_least != 1)
        return bounds;
    Verdict verdict = bounds.at_most == VERDICT_WIN ? VERDICT_WIN : VERDICT_LOSS;
    TimeLeft left = search(judge, position, counts, ANY_PLIES,
                           verdict == VERDICT_WIN ? position.turn : side_other(position.turn));
    if (left == TIME_ENOUGH)
        return (VerdictBounds){verdict, verdict};
    return left == TIME_TOO_SHORT && stored_bounds_hold(judge, position, false)
               ? (VerdictBounds){VERDICT_DRAW, VERDICT_DRAW}
               : bounds;
}

Outcome stored_plies(Tables *tables, Position position, bool uncounted) {
    if (!position_can_move(position))
        return OUTCOME_LOST;
    if (!position_pieces(position, side_other(position.turn)))
        return OUTCOME_WON;
    MoveList list;
    moves_generate_captures(tables_rules(tables), position, &list);
    Outcome best = OUTCOME_LOST;
    for (int i = 0; i < list.count; i++) {
        Outcome after = stored_plies(tables, position_after(position, list.moves[i]), false);
        if (after == OUTCOME_NONE)
            return after;
        best = outcome_better(best, outcome_before(after));
    }
    if (list.count > 0)
        return best;
    TableEntry entry;
    if (!tables_find(tables, position, &entry) || !entry.table->file.class.keeps[METRIC_DTM])
        return OUTCOME_NONE;
    Verdict verdict = entry_verdict(tables, &entry);
    bool spoilt = verdict == VERDICT_DRAW && uncounted && entry.table->file.class.thirteen;
    int plies = verdict != VERDICT_DRAW || spoilt ? entry_distance(tables, &entry, METRIC_DTM) : 0;
    if (spoilt && plies <= FAR_DISTANCE)
        verdict = plies % 2 ? VERDICT_WIN : VERDICT_LOSS;
    return plies < 0 ? OUTCOME_NONE : outcome_of(verdict, min_int(plies, FAR_DISTANCE));
}

int judge_plies(TimeJudge *judge, Position position, Counts counts) {
    Outcome stored = stored_plies(judge->tables, position, false);
    int least = outcome_distance(stored);
    if (least <= 0 || !stored_bounds_hold(judge, position, true))
        return least == 0 ? 0 : NO_PLIES;
    Side winner = stored > OUTCOME_DRAW ? position.turn : side_other(position.turn);
    for (int plies = least; plies <= least + MOST_DELAY && plies < FAR_DISTANCE; plies += 2) {
        TimeLeft left = search(judge, position, counts, plies, winner);
        if (left != TIME_TOO_SHORT)
            return left == TIME_ENOUGH ? plies : NO_PLIES;
    }
    return NO_PLIES;
}
