// The values of the moves that leave a subslice: men's steps and captures. They are most of a
// build's work.
#include "endgame/exits.h"

// Raises `best` by the view's next `count` values, which are for those of `sets` that avoid
// `taken`.
ALWAYS_INLINE void offer_placings(const KingSets *all, SubsliceView view, uint64_t count,
                                  const Squares *sets, Squares taken, Outcome *best) {
    uint64_t end = view.first + count;
    if (view.packed && count > 1) {
        for (uint64_t place = view.first; place < end; sets += LANE_COUNT, best += LANE_COUNT) {
            unsigned fitting = lanes_avoiding(sets, taken);
            vector_store(best, vector_better(vector_load(best),
                                             verdicts_offered(all, view.data, place, fitting)));
            place += (unsigned)squares_count(fitting);
        }
        return;
    }
    // A placing that overlaps reads the next value and drops it, to save a branch.
    for (uint64_t place = 0; place < count; sets++, best++) {
        bool fits = !(*sets & taken);
        *best = outcome_better(*best, outcome_before(view_outcome(&view, place)) & -fits);
        place += fits;
    }
}

// The same for a row of the view in which a crowned man joins each placing of the mover's kings.
static void offer_crownings(const KingMatrix *matrix, SubsliceView view, Squares taken,
                            Squares crowned, Outcome *best) {
    const Squares *own = matrix->sets->sets[matrix->kings];
    const uint32_t *joined =
        matrix->sets->joined[matrix->kings] + squares_count(~taken & (crowned - 1));
    for (uint32_t left = binomials[squares_count(~taken)][matrix->kings]; left > 0; own++, best++) {
        bool fits = !(*own & taken);
        bool free = !(*own & (taken | crowned));
        *best = outcome_better(*best, outcome_before(view_outcome(&view, *joined)) & -free);
        joined += fits * SQUARE_COUNT;
        left -= fits;
    }
}

static void offer_step(const KingMatrix *matrix, Metric metric, Move step, Outcome *best) {
    Squares crowned = step.crowns ? square_set(step.to) : 0;
    Squares men = matrix->men ^ square_set(step.from) ^ square_set(step.to) ^ crowned;
    SubsliceView view = *reader_view(matrix->reader, metric, matrix->other->men, men,
                                     matrix->other_kings, matrix->kings + step.crowns);
    const Squares *others = matrix->sets->turned[matrix->other_kings];
    Squares all_men = men | matrix->other_men;
    if (view.data && !matrix->kings && !crowned) {
        offer_placings(matrix->sets, view, binomials[squares_count(~all_men)][matrix->other_kings],
                       others, all_men, best);
        return;
    }
    size_t columns = view.data ? binomials[SQUARE_COUNT][matrix->other_kings] : 0;
    for (size_t column = 0; column < columns; column++, best += matrix->rows) {
        Squares taken = all_men | others[column];
        if (others[column] & all_men)
            continue;
        if (!crowned)
            offer_placings(matrix->sets, view, view.columns, matrix->sets->sets[matrix->kings],
                           taken, best);
        else if (!(taken & crowned))
            offer_crownings(matrix, view, taken, crowned, best);
        view.first += view.columns;
    }
}

// A king on any other square changes none of the men's captures.
static Squares squares_in_men_way(const Rules *rules, Squares men, Squares enemies) {
    Squares reached = 0;
    for (Squares from = men; from;) {
        Squares landings = 0;
#pragma GCC unroll 4
        for (Direction way = UP_LEFT; way <= DOWN_RIGHT; way++)
            landings |= squares_leap(from & jump_origins(enemies, ~enemies, way), way);
        from = landings & ~reached;
        reached |= landings;
    }
    return rules->passing != PASSING_STAYS_MAN && (reached & BOTTOM_ROW) ? ~(Squares)0 : reached;
}

// `position` leaves out the mover's kings. It is for the rows in which they avoid `in_way`.
static void offer_men_captures_to_rows(const KingMatrix *matrix, Metric metric, Position position,
                                       Squares in_way, CaptureScore *restrict best) {
    const Squares *own = matrix->sets->sets[matrix->kings];
    size_t rows = matrix->rows;
    Outcome *restrict outcomes = matrix->exits;
    MoveList list;
    moves_generate_men_captures(matrix->reader->store->folder->rules, position, &list);
    for (int i = 0; i < list.count; i++) {
        Position after = position_after(position, list.moves[i]);
        Squares crowned = position_kings(after, BLACK);
        Squares taken = position_occupied(after) ^ crowned;
        SubsliceView view = row_after(matrix, metric, position_men(after, BLACK),
                                      matrix->kings + list.moves[i].crowns,
                                      position_men(after, WHITE), position_kings(after, WHITE));
        memset(outcomes, view.data ? OUTCOME_NONE : outcome_before(OUTCOME_LOST), rows);
        if (view.data && crowned)
            offer_crownings(matrix, view, taken, crowned, outcomes);
        else if (view.data)
            offer_placings(matrix->sets, view, view.columns, own, taken, outcomes);
        CaptureScore priority = capture_score(matrix, list.moves[i].captured, position.kings);
        for (size_t row = 0; row < rows; row++)
            best[row] = score_better(best[row], (priority | outcomes[row]) &
                                                    (CaptureScore) - !(own[row] & in_way));
    }
}

static void offer_men_captures(const KingMatrix *matrix, Metric metric, Squares other_kings,
                               CaptureScore *best) {
    const Rules *rules = matrix->reader->store->folder->rules;
    const Squares *own = matrix->sets->sets[matrix->kings];
    Squares men = matrix->men;
    Squares enemies = matrix->other_men | other_kings;
    if (!(men & any_jump_origins(enemies, ~(men | enemies))))
        return;
    Squares in_way = matrix->kings ? squares_in_men_way(rules, men, enemies) : 0;
    if (matrix->kings)
        offer_men_captures_to_rows(matrix, metric, (Position){{men, enemies}, other_kings, BLACK},
                                   in_way, best);
    for (size_t first = 0; first < matrix->rows; first += LANE_COUNT) {
        unsigned rest = matrix->kings ? lanes_avoiding(own + first, men | enemies) &
                                            ~lanes_avoiding(own + first, in_way)
                                      : 1;
        while (rest) {
            size_t row = first + (size_t)squares_pop(&rest);
            Position position = {{men | own[row], enemies}, own[row] | other_kings, BLACK};
            if (!(men & any_jump_origins(enemies, ~position_occupied(position))))
                continue;
            MoveList list;
            moves_generate_men_captures(rules, position, &list);
            for (int i = 0; i < list.count; i++) {
                Outcome after = reader_outcome(
                    matrix->reader, metric, placement_of(position_after(position, list.moves[i])));
                best[row] = score_better(
                    best[row], capture_score(matrix, list.moves[i].captured, other_kings) |
                                   outcome_before(after));
            }
        }
    }
}

// Puts the captures in place of the steps, and marks the sets that overlap `taken`.
static void merge_exits(const CaptureScore *restrict scores, const Squares *restrict sets,
                        size_t count, Squares taken, Outcome *restrict exits,
                        uint8_t *restrict forced) {
    for (size_t i = 0; i < count; i++) {
        uint8_t overlaps = (uint8_t) - ((sets[i] & taken) != 0);
        uint8_t priority = (uint8_t)(scores[i] >> 8);
        exits[i] = (Outcome)(((exits[i] & -(priority == 0)) | (Outcome)scores[i]) & ~overlaps);
        forced[i] = priority | overlaps;
    }
}

void matrix_find_exits(const KingMatrix *matrix, Metric metric, bool steps) {
    size_t rows = matrix->rows;
    size_t columns = matrix->columns;
    // The first two have the shape of the other matrix. The scores may run on into `offers`.
    Outcome *exits = matrix->other->offers;
    uint8_t *forced = matrix->other->values;
    CaptureScore *scores = (CaptureScore *)matrix->values;
    memset(exits, steps ? OUTCOME_LOST : OUTCOME_NONE, rows * columns);
    MoveList list;
    moves_generate_steps((Position){{matrix->men, matrix->other_men}, 0, BLACK}, &list);
    for (int i = 0; steps && i < list.count; i++)
        offer_step(matrix, metric, list.moves[i], exits);
    const Squares *others = matrix->sets->turned[matrix->other_kings];
    Squares men = matrix->men | matrix->other_men;
    if (!matrix->kings) {
        memset(scores, 0, columns * sizeof *scores);
        for (size_t column = 0; column < columns; column++)
            if (!(others[column] & men))
                offer_men_captures(matrix, metric, others[column], scores + column);
        merge_exits(scores, others, columns, men, exits, forced);
    }
    for (size_t column = 0; matrix->kings && column < columns; column++) {
        bool overlaps = (others[column] & men) || others[column] == ~(Squares)0;
        memset(scores, 0, rows * sizeof *scores);
        if (!overlaps) {
            offer_king_captures(matrix, metric, others[column], scores);
            offer_men_captures(matrix, metric, others[column], scores);
        }
        merge_exits(scores, matrix->sets->sets[matrix->kings], rows,
                    overlaps ? ~(Squares)0 : men | others[column], exits + column * rows,
                    forced + column * rows);
    }
    plane_transpose(exits, columns, rows, matrix->exits);
    plane_transpose(forced, columns, rows, matrix->forced);
}
