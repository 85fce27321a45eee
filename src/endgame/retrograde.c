// Retrograde analysis inside a subslice. Every position starts as a draw, and the two matrices are
// backed up from each other in turn, sixteen columns at a time. Each sweep looks one ply further,
// so stopping after n sweeps gives the values under a limit of n plies of kings' steps.
#include "base/number.h"
#include "endgame/king_matrix.h"
#include "rules/movegen.h"

#include <assert.h>
#include <string.h>

// Stores sixteen values, and tells the other side what they offer it.
ALWAYS_INLINE void store_values(const KingMatrix *matrix, size_t row, size_t column,
                                OutcomeVector values) {
    size_t rows = matrix->rows;
    vector_store(matrix->values + row * matrix->columns + column, values);
    OutcomeVector offers = vector_before(values);
    Outcome *other_offers = matrix->other->offers + column * rows + row;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        other_offers[lane * rows] = offers[lane];
}

static Squares row_kings(const KingMatrix *matrix, size_t row) {
    return matrix->sets->sets[matrix->kings][row];
}

// By square: the row that the king on `from` reaches by stepping there.
static const uint32_t *rows_reached(const KingMatrix *matrix, Squares kings, int from) {
    return matrix->sets->joined[matrix->kings - 1] +
           (size_t)SQUARE_COUNT * squares_rank(kings ^ square_set(from), 0);
}

// Against men alone, every step leads to a position that has only exits.
static void solve_against_men(const KingMatrix *matrix) {
    const Outcome *replies = matrix->other->exits;
    for (size_t row = 0; row < matrix->rows; row++) {
        Squares kings = matrix->forced[row] ? 0 : row_kings(matrix, row);
        Squares empty = ~(kings | matrix->men | matrix->other_men);
        Outcome best = matrix->exits[row];
        for (Squares rest = kings; rest;) {
            int from = squares_pop(&rest);
            const uint32_t *reached = rows_reached(matrix, kings, from);
            for (Squares reach = squares_king_reach(from, empty); reach;)
                best = outcome_better(best, outcome_before(replies[reached[squares_pop(&reach)]]));
        }
        matrix->values[row] = best;
    }
    memcpy(matrix->other->values, replies, matrix->rows);
}

typedef struct {
    OutcomeVector starts_ray; // all ones for the step next to the king
    const Outcome *offers;
} KingStep;

// The steps that no man or own king blocks, each ray from the king outward.
static int list_king_steps(const KingMatrix *matrix, Squares kings, KingStep *steps) {
    const OutcomeVector flags[] = {{0}, ~(OutcomeVector){0}};
    Squares empty = ~(kings | matrix->men | matrix->other_men);
    int count = 0;
    for (Squares rest = kings; rest;) {
        int from = squares_pop(&rest);
        const uint32_t *reached = rows_reached(matrix, kings, from);
        Squares reach = squares_king_reach(from, empty);
        // A step that is blocked is written and dropped, to save a branch.
#pragma GCC unroll 13
        for (int i = 0; i < MAX_KING_STEPS; i++) {
            int to = matrix->sets->steps[from][i];
            steps[count] = (KingStep){flags[squares_have(board_neighbours[from], to)],
                                      matrix->offers + reached[to] * matrix->columns};
            count += squares_have(reach, to);
        }
    }
    return count;
}

// A king of the other side shows as an overlap, and shuts the rest of its ray.
ALWAYS_INLINE OutcomeVector best_step(const KingStep *steps, int count, size_t column) {
    OutcomeVector best = {0};
    OutcomeVector clear = {0};
    for (int i = 0; i < count; i++) {
        OutcomeVector offers = vector_load(steps[i].offers + column);
        clear = (clear | steps[i].starts_ray) & ~(OutcomeVector)(offers == (Outcome)OUTCOME_NONE);
        best = vector_better(best, offers & clear);
    }
    return best;
}

// Rows or columns, as a bit for each sixteen. In a large matrix a bit stands for several of those.
typedef uint64_t Bands;
#define ALL_BANDS UINT64_MAX

ALWAYS_INLINE Bands band_of(size_t line) {
    return (Bands)1 << line / LANE_COUNT % 64;
}

// Backs up the columns whose offers may have changed. Unless `unsettled` is 0, it takes captures,
// and wins and losses nearer than that many plies, to be settled. Returns the rows in which a value
// changed.
static Bands sweep(const KingMatrix *matrix, Bands columns, int unsettled) {
    Outcome nearest = (Outcome)min_int(unsettled, FAR_DISTANCE);
    Bands changed = 0;
    for (size_t row = 0; row < binomials[SQUARE_COUNT][matrix->kings]; row++) {
        Squares kings = row_kings(matrix, row);
        if (kings & (matrix->men | matrix->other_men))
            continue;
        KingStep steps[MAX_KING_STEPS * MAX_SET + 1];
        int count = -1;
        for (size_t column = 0; column < matrix->columns; column += LANE_COUNT) {
            if (!(columns & band_of(column)))
                continue;
            size_t at = row * matrix->columns + column;
            OutcomeVector free = (OutcomeVector)(vector_load(matrix->forced + at) == 0);
            OutcomeVector old = vector_load(matrix->values + at);
            OutcomeVector open = free & (OutcomeVector)(vector_distance(old) >= nearest);
            if (unsettled > 0 && !vectors_differ(open, (OutcomeVector){0}))
                continue;
            if (count < 0)
                count = list_king_steps(matrix, kings, steps);
            OutcomeVector values = vector_better(best_step(steps, count, column) & free,
                                                 vector_load(matrix->exits + at));
            if (vectors_differ(values, old)) {
                changed |= band_of(row);
                store_values(matrix, row, column, values);
            }
        }
    }
    return changed;
}

// Tells the other side what all the values offer it.
static void offer_values(const KingMatrix *matrix) {
    Outcome *offers = matrix->other->offers;
    plane_transpose(matrix->values, matrix->rows, matrix->columns, offers);
    for (size_t at = 0, size = matrix->rows * matrix->columns; at < size; at += LANE_COUNT)
        vector_store(offers + at, vector_before(vector_load(offers + at)));
}

// As if every king's step drew.
static void start_from_exits(const KingMatrix *matrix) {
    for (size_t at = 0, size = matrix->rows * matrix->columns; at < size; at += LANE_COUNT) {
        OutcomeVector free = (OutcomeVector)(vector_load(matrix->forced + at) == 0);
        vector_store(matrix->values + at,
                     vector_better(vector_load(matrix->exits + at), free & OUTCOME_DRAW));
    }
    offer_values(matrix);
}

int matrices_solve(const KingMatrix pair[2]) {
    if (!pair[MOVER].kings || !pair[WAITER].kings) {
        solve_against_men(&pair[pair[MOVER].kings ? MOVER : WAITER]);
        return 2;
    }
    start_from_exits(&pair[MOVER]);
    start_from_exits(&pair[WAITER]);
    // A matrix that is swept at one ply was last swept two before, and no win is nearer than 1.
    sweep(&pair[MOVER], ALL_BANDS, 2);
    int plies = 2;
    Bands changed = ALL_BANDS;
    for (const KingMatrix *matrix = &pair[WAITER];
         (changed = sweep(matrix, changed, max_int(plies - 1, 2))); matrix = matrix->other)
        plies++;
    return plies;
}

void matrices_back_up(const KingMatrix pair[2]) {
    if (!pair[MOVER].kings || !pair[WAITER].kings) {
        matrices_solve(pair);
        return;
    }
    for (int side = MOVER; side <= WAITER; side++) {
        offer_values(&pair[!side]);
        sweep(&pair[side], ALL_BANDS, 0);
    }
}

// With no ply left, the game is drawn unless the side to move has no move.
static void start_at_limit(const KingMatrix *matrix) {
    const Squares *others = matrix->sets->turned[matrix->other_kings];
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < matrix->columns; column += LANE_COUNT) {
            OutcomeVector values;
            for (size_t lane = 0; lane < LANE_COUNT; lane++) {
                uint8_t forced = matrix->forced[row * matrix->columns + column + lane];
                Squares kings = row_kings(matrix, row);
                Position position = {
                    {matrix->men | kings, matrix->other_men | others[column + lane]}, kings, BLACK};
                values[lane] = forced == NO_POSITION                   ? OUTCOME_NONE
                               : forced || position_can_step(position) ? OUTCOME_DRAW
                                                                       : OUTCOME_LOST;
            }
            store_values(matrix, row, column, values);
        }
}

void matrix_solve_within(const KingMatrix *matrix, int plies) {
    assert(plies % 2 == 0 && matrix->kings && matrix->other_kings);
    start_at_limit(matrix->other);
    start_at_limit(matrix);
    for (; plies > 0; plies -= 2) {
        sweep(matrix->other, ALL_BANDS, 0);
        sweep(matrix, ALL_BANDS, 0);
    }
}
