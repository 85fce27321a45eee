// Each side's half of a cell is a matrix: a row for each placing of its kings, a column for each
// placing of the other side's. A king's step leads from one row to another in every column at once,
// so the halves are backed up a vector at a time, in turn, until nothing changes.
#include "endgame/cell.h"

#include "endgame/lanes.h"

#include <stdlib.h>

enum { PLANES = CELL_SCRATCH_PER_SLOT / 2, MAX_KING_STEPS = 13 * MAX_SET, OPEN = 0xFF };

typedef struct Half {
    const Shelf *shelf;
    Material material;
    const struct Half *other;
    uint32_t men_rank;
    Squares men;
    Squares other_men; // as this side sees them
    size_t rows;
    size_t columns;
    Outcome *outcomes; // in the sheet
    Outcome *exits;    // the best of the moves that leave the cell
    Outcome *open;     // OPEN where kings may step: a position with no capture due
    Outcome *offers;   // what it is worth to this side to step into each placing
} Half;

static Squares row_kings(const Half *half, size_t row) {
    return half->shelf->placings.sets[half->material.kings[MOVER]][row];
}

// The functions that offer a man's step gather it in the other half's `offers`, which is free until
// `settle_exits` fills it, and has the shape of the cells that they read. A king in the man's way
// makes a wasted slot there, which offers nothing.
static void offer_advance(const Half *half, Squares men) {
    const Sheet *sheet = shelf_sheet(half->shelf, half->other->material);
    const Outcome *after =
        sheet->outcomes + layout_cell(&sheet->layout, half->other->men_rank, squares_rank(men));
    Outcome *best = half->other->offers;
    size_t slots = half->rows * half->columns;
    if (slots == 1)
        *best = outcome_better(*best, outcome_before(*after));
    for (size_t i = 0; i + LANE_COUNT <= slots; i += LANE_COUNT)
        lanes_store(best + i,
                    lanes_better(lanes_load(best + i), lanes_before(lanes_load(after + i))));
}

static void offer_crowning(const Half *half, Squares men, int to) {
    Material crowned = half->other->material;
    crowned.men[WAITER]--;
    crowned.kings[WAITER]++;
    const Sheet *sheet = shelf_sheet(half->shelf, crowned);
    int kings = half->material.kings[MOVER];
    const uint32_t *joined = half->shelf->placings.joined[kings] + to;
    const Squares *sets = half->shelf->placings.sets[kings];
    uint64_t after = layout_cell(&sheet->layout, half->other->men_rank, squares_rank(men));
    Outcome *best = half->other->offers;
    for (size_t column = 0; column < half->columns; column++) {
        for (size_t row = 0; row < half->rows; row++)
            if (!squares_have(sets[row], to)) {
                Outcome outcome = sheet_entered(sheet, after + joined[SQUARE_COUNT * row]);
                best[row] = outcome_better(best[row], outcome_before(outcome));
            }
        after += sheet->layout.king_ranks[WAITER];
        best += half->rows;
    }
}

static void offer_men_steps(const Half *half) {
    memset(half->other->offers, OUTCOME_LOST, half->rows * half->columns);
    MoveList steps;
    moves_generate_steps((Position){{half->men, half->other_men}, 0, BLACK}, &steps);
    for (int i = 0; i < steps.count; i++) {
        Move step = steps.moves[i];
        Squares rest = half->men ^ square_set(step.from);
        if (step.crowns)
            offer_crowning(half, rest, step.to);
        else
            offer_advance(half, rest | square_set(step.to));
    }
}

// Settles the captures, and gives each other position the better of its best exit and a draw.
static void settle_row(const Half *half, size_t row) {
    const Squares *placings = half->shelf->placings.turned[half->material.kings[WAITER]];
    bool large = material_is_large(half->material);
    size_t rows = half->rows;
    size_t columns = half->columns;
    Squares kings = row_kings(half, row);
    Squares men = half->men;
    Squares other_men = half->other_men;
    Outcome stepping = kings ? OUTCOME_DRAW : OUTCOME_LOST;
    Outcome *outcomes = half->outcomes + row * columns;
    Outcome *exits = half->exits + row * columns;
    Outcome *open = half->open + row * columns;
    Outcome *offer = half->other->offers + row;
    bool row_wasted = kings & (men | other_men);
    for (size_t column = 0; column < columns; column++, offer += rows) {
        Squares other_kings = placings[column];
        Position position = {{men | kings, other_men | other_kings}, kings | other_kings, BLACK};
        Outcome outcome = OUTCOME_NONE;
        open[column] = 0;
        if (row_wasted || (other_kings & (men | kings | other_men))) {
            exits[column] = outcome;
        } else if (position_can_capture(position, BLACK)) {
            exits[column] = outcome = shelf_best_capture(half->shelf, position, large);
        } else {
            exits[column] = large ? outcome_at_once(*offer) : *offer;
            outcome = outcome_better(exits[column], stepping);
            open[column] = OPEN;
        }
        outcomes[column] = outcome;
        *offer = outcome_before(outcome);
    }
}

static void settle_exits(const Half *half) {
    offer_men_steps(half);
    for (size_t row = 0; row < half->rows; row++)
        settle_row(half, row);
}

// By square: the row that the king on `from` reaches by stepping there.
static const uint32_t *rows_reached(const Half *half, Squares kings, int from) {
    return half->shelf->placings.joined[half->material.kings[MOVER] - 1] +
           (size_t)SQUARE_COUNT * squares_rank(kings ^ square_set(from));
}

// Against men alone, every step leads to a position that is already settled.
static void back_up_column(const Half *half) {
    for (size_t row = 0; row < half->rows; row++) {
        if (!half->open[row])
            continue;
        Squares kings = row_kings(half, row);
        Squares empty = ~(kings | half->men | half->other_men);
        Outcome best = half->exits[row];
        for (Squares rest = kings; rest;) {
            int from = squares_pop(&rest);
            const uint32_t *reached = rows_reached(half, kings, from);
            for (Squares reach = squares_king_reach(from, empty); reach;)
                best = outcome_better(best, half->offers[reached[squares_pop(&reach)]]);
        }
        half->outcomes[row] = best;
    }
}

typedef struct {
    Lanes starts_ray; // all ones for the step next to the king
    const Outcome *offers;
} KingStep;

// The steps that no man or own king blocks, each ray from the king outward.
static int list_king_steps(const Half *half, Squares kings, KingStep *steps) {
    Squares empty = ~(kings | half->men | half->other_men);
    int count = 0;
    for (Squares rest = kings; rest;) {
        int from = squares_pop(&rest);
        const uint32_t *reached = rows_reached(half, kings, from);
        for (Direction direction = 0; direction < (Direction)DIRECTION_COUNT; direction++) {
            Lanes starts_ray = ~(Lanes){0};
            for (Squares ray = squares_slide(from, direction, empty); ray;) {
                int to = direction >= DOWN_LEFT ? squares_first(ray) : squares_last(ray);
                ray ^= square_set(to);
                steps[count++] = (KingStep){starts_ray, half->offers + reached[to] * half->columns};
                starts_ray = (Lanes){0};
            }
        }
    }
    return count;
}

// A king of the other side shows as a wasted slot, and shuts the rest of its ray.
ALWAYS_INLINE Lanes best_step(const KingStep *steps, int count, size_t column) {
    Lanes best = {0};
    Lanes clear = {0};
    for (int i = 0; i < count; i++) {
        Lanes offers = lanes_load(steps[i].offers + column);
        clear = (clear | steps[i].starts_ray) & ~(Lanes)(offers == (Outcome)OUTCOME_NONE);
        best = lanes_better(best, offers & clear);
    }
    return best;
}

static bool back_up_row(const Half *half, size_t row) {
    Squares kings = row_kings(half, row);
    if (kings == ~(Squares)0 || (kings & (half->men | half->other_men)))
        return false;
    KingStep steps[MAX_KING_STEPS];
    int count = list_king_steps(half, kings, steps);
    size_t rows = half->rows;
    bool changed = false;
    for (size_t column = 0; column < half->columns; column += LANE_COUNT) {
        size_t slot = row * half->columns + column;
        Lanes stepped = best_step(steps, count, column) & lanes_load(half->open + slot);
        Lanes outcomes = lanes_better(stepped, lanes_load(half->exits + slot));
        if (!lanes_differ(outcomes, lanes_load(half->outcomes + slot)))
            continue;
        changed = true;
        lanes_store(half->outcomes + slot, outcomes);
        Lanes offers = lanes_before(outcomes);
        Outcome *other_offers = half->other->offers + column * rows + row;
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            other_offers[lane * rows] = offers[lane];
    }
    return changed;
}

static bool back_up(const Half *half) {
    bool changed = false;
    for (size_t row = 0; row < half->rows; row++)
        changed |= back_up_row(half, row);
    return changed;
}

static void solve_halves(const Half *first, const Half *second) {
    settle_exits(first);
    if (second != first)
        settle_exits(second);
    if (first->rows > 1 && second->rows > 1) {
        back_up(first);
        for (const Half *half = second; back_up(half);)
            half = half->other;
    } else if (first->rows > 1 || second->rows > 1) {
        back_up_column(first->rows > 1 ? first : second);
    }
}

static Half half_of(const Shelf *shelf, Material material, uint32_t men_rank, uint32_t other_rank,
                    Outcome *planes) {
    const Sheet *sheet = shelf_sheet(shelf, material);
    size_t slots = (size_t)sheet->layout.cell_slots;
    return (Half){.shelf = shelf,
                  .material = material,
                  .men_rank = men_rank,
                  .men = shelf->placings.sets[material.men[MOVER]][men_rank],
                  .other_men = shelf->placings.turned[material.men[WAITER]][other_rank],
                  .rows = sheet->layout.king_ranks[MOVER],
                  .columns = sheet->layout.king_ranks[WAITER],
                  .outcomes = sheet->outcomes + layout_cell(&sheet->layout, men_rank, other_rank),
                  .exits = planes,
                  .open = planes + slots,
                  .offers = planes + 2 * slots};
}

bool cell_solve(const Shelf *shelf, Material material, uint32_t mover_men, uint32_t waiter_men,
                CellScratch *scratch) {
    size_t half_bytes = PLANES * (size_t)shelf_sheet(shelf, material)->layout.cell_slots;
    if (scratch->size < 2 * half_bytes) {
        free(scratch->bytes);
        scratch->bytes = malloc(2 * half_bytes);
        scratch->size = scratch->bytes ? 2 * half_bytes : 0;
    }
    if (!scratch->bytes)
        return false;
    Half first = half_of(shelf, material, mover_men, waiter_men, scratch->bytes);
    if (first.men & first.other_men)
        return true;
    Half second = half_of(shelf, material_passed(material), waiter_men, mover_men,
                          scratch->bytes + half_bytes);
    // A cell that looks the same from both sides is its own twin.
    first.other = second.outcomes == first.outcomes ? &first : &second;
    second.other = &first;
    solve_halves(&first, first.other);
    return true;
}
