// The captures by kings in a subslice. With the other side's pieces placed, a king's fellows can
// only get in its way. So the jumps are found once, and then scored for many placings of the
// fellows at a time.
#include "endgame/exits.h"

enum { BATCH = 128 }; // placings of the fellows

// A king's jump over one piece along one diagonal, in either direction.
typedef struct {
    Squares victim;
    Squares ends[2]; // the empty squares above it and below it: it goes from either to the other
} KingJump;

// The positions that a capture of given pieces leads to.
typedef struct {
    Squares captured;
    Squares free;
    SubsliceView view;
    uint32_t joins[BATCH]; // where each placing of the fellows starts in `joined`
} CaptureLandings;

// The square that the king leaves counts as empty, so what a jump leads to is the same from all its
// origins, and is worked out once.
typedef struct {
    const KingMatrix *matrix;
    Metric metric;
    Squares other_kings;
    int count;
    KingJump jumps[2 * MAX_SET + 1];
    const Squares *fellows;
    size_t placings;
    CaptureLandings last[MAX_SET]; // by the number of pieces captured, less one
} KingJumps;

// The squares from the victim to this one, which is in that end.
ALWAYS_INLINE Squares jump_path(const KingJump *jump, int end, int square) {
    return jump->ends[end] & (end ? 2 * square_set(square) - 1 : -square_set(square));
}

ALWAYS_INLINE const CaptureLandings *find_landings(KingJumps *all, size_t placings,
                                                   Squares captured) {
    CaptureLandings *landings = &all->last[squares_count(captured) - 1];
    if (landings->captured == captured)
        return landings;
    const KingMatrix *matrix = all->matrix;
    Squares other_men = matrix->other_men & ~captured;
    Squares other_kings = all->other_kings & ~captured;
    Squares taken = matrix->men | other_men | other_kings;
    landings->captured = captured;
    landings->free = ~taken;
    landings->view =
        row_after(matrix, all->metric, matrix->men, matrix->kings, other_men, other_kings);
    size_t i = 0;
    for (; i < placings && (all->fellows[i] & taken); i++)
        landings->joins[i] = 0;
    for (uint32_t join = i < placings ? SQUARE_COUNT * squares_rank(all->fellows[i], taken) : 0;
         i < placings; i++) {
        uint32_t fits = -(uint32_t) !(all->fellows[i] & taken);
        landings->joins[i] = join & fits;
        join += SQUARE_COUNT & fits;
    }
    return landings;
}

ALWAYS_INLINE void keep_unblocked(const Squares *restrict fellows, size_t placings, Squares path,
                                  const CaptureScore *restrict scores,
                                  CaptureScore *restrict best) {
    for (size_t i = 0; i < placings; i++)
        best[i] = score_better(best[i], scores[i] & (CaptureScore) - !(fellows[i] & path));
}

// Raises `best` to the scores of stopping in this end.
ALWAYS_INLINE void score_landings(KingJumps *all, size_t placings, const KingJump *jump, int end,
                                  Squares captured, CaptureScore *best) {
    const CaptureLandings *landings = find_landings(all, placings, captured);
    const SubsliceView view = landings->view;
    CaptureScore priority = capture_score(all->matrix, captured, all->other_kings);
    const CaptureScore by_verdict[] = {0, priority | (OUTCOME_WON - 1), priority | OUTCOME_DRAW,
                                       priority | (OUTCOME_LOST + 1)};
    for (Squares rest = jump->ends[end]; rest;) {
        int square = squares_pop(&rest);
        const uint32_t *joined = all->matrix->sets->joined[all->matrix->kings - 1] +
                                 squares_count(landings->free & (square_set(square) - 1));
        CaptureScore scores[BATCH];
        if (view.packed)
            for (size_t i = 0; i < placings; i++)
                scores[i] =
                    by_verdict[verdicts_at(view.data, view.first + joined[landings->joins[i]])];
        else if (view.data)
            for (size_t i = 0; i < placings; i++)
                scores[i] =
                    priority | outcome_before(view.data[view.first + joined[landings->joins[i]]]);
        else
            for (size_t i = 0; i < placings; i++)
                scores[i] = by_verdict[VERDICT_LOSS];
        keep_unblocked(all->fellows, placings, jump_path(jump, end, square), scores, best);
    }
}

// Fills `best` with the scores of a jump into this end, or 0 where a fellow stops it.
typedef void JumpScorer(KingJumps *all, const KingJump *jump, int end, Squares captured,
                        CaptureScore *best);

// A king that can go on from some of its landing squares must land on one of them.
ALWAYS_INLINE void score_jump(KingJumps *all, size_t placings, JumpScorer *score_next,
                              const KingJump *jump, int end, Squares captured, CaptureScore *best) {
    captured |= jump->victim;
    unsigned ways = 0;
    for (int i = 0; i < all->count; i++) {
        const KingJump *next = &all->jumps[i];
        Squares from = next->victim & captured ? 0 : jump->ends[end];
        ways |= (unsigned)(((next->ends[0] & from) != 0) | ((next->ends[1] & from) != 0) << 1)
                << 2 * i;
    }
    memset(best, 0, placings * sizeof *best);
    if (!ways) {
        score_landings(all, placings, jump, end, captured, best);
        return;
    }
    CaptureScore scores[BATCH];
    while (ways) {
        int way = squares_pop(&ways);
        const KingJump *next = &all->jumps[way / 2];
        int turn = squares_first(jump->ends[end] & next->ends[way % 2]);
        score_next(all, next, !(way % 2), captured, scores);
        keep_unblocked(all->fellows, placings,
                       jump_path(jump, end, turn) | jump_path(next, way % 2, turn), scores, best);
    }
    if (placings == 1 && *best)
        return;
    memset(scores, 0, placings * sizeof *scores);
    score_landings(all, placings, jump, end, captured, scores);
    for (size_t i = 0; i < placings; i++)
        best[i] = best[i] ? best[i] : scores[i];
}

// A lone king is common, and is quicker without the loops.
static void score_alone(KingJumps *all, const KingJump *jump, int end, Squares captured,
                        CaptureScore *best) {
    score_jump(all, 1, score_alone, jump, end, captured, best);
}

static void score_batch(KingJumps *all, const KingJump *jump, int end, Squares captured,
                        CaptureScore *best) {
    score_jump(all, all->placings, score_batch, jump, end, captured, best);
}

// `rows` is `joined` for the first placing of the fellows.
ALWAYS_INLINE void offer_jumps(KingJumps *all, size_t placings, JumpScorer *score,
                               const uint32_t *rows, CaptureScore *best) {
    all->placings = placings;
    for (int i = 0; i < MAX_SET; i++)
        all->last[i].captured = 0;
    for (int way = 0; way < 2 * all->count; way++) {
        const KingJump *jump = &all->jumps[way / 2];
        CaptureScore scores[BATCH];
        score(all, jump, !(way % 2), 0, scores);
        for (Squares origins = jump->ends[way % 2]; origins;) {
            int origin = squares_pop(&origins);
            Squares path = jump_path(jump, way % 2, origin);
            for (size_t i = 0; i < placings; i++) {
                CaptureScore *old = &best[rows[SQUARE_COUNT * i + (size_t)origin]];
                *old = score_better(*old, scores[i] & (CaptureScore) - !(all->fellows[i] & path));
            }
        }
    }
}

ALWAYS_INLINE void add_jump(KingJumps *all, int victim, Direction way, Squares empty) {
    Squares above = squares_slide(victim, direction_opposite(way), empty);
    Squares below = squares_slide(victim, way, empty);
    all->jumps[all->count] = (KingJump){square_set(victim), {above, below}};
    all->count += (above != 0) & (below != 0);
}

void offer_king_captures(const KingMatrix *matrix, Metric metric, Squares other_kings,
                         CaptureScore *best) {
    KingJumps all;
    all.matrix = matrix;
    all.metric = metric;
    all.other_kings = other_kings;
    all.count = 0;
    Squares empty = ~(matrix->men | matrix->other_men | other_kings);
    for (Squares victims = (matrix->other_men | other_kings) & INNER_SQUARES; victims;) {
        int victim = squares_pop(&victims);
        add_jump(&all, victim, DOWN_LEFT, empty);
        add_jump(&all, victim, DOWN_RIGHT, empty);
    }
    size_t placings = binomials[SQUARE_COUNT][matrix->kings - 1];
    for (size_t first = 0; first < placings; first += BATCH) {
        const uint32_t *rows = matrix->sets->joined[matrix->kings - 1] + SQUARE_COUNT * first;
        all.fellows = matrix->sets->sets[matrix->kings - 1] + first;
        if (placings == 1)
            offer_jumps(&all, 1, score_alone, rows, best);
        else
            offer_jumps(&all, placings - first < BATCH ? placings - first : BATCH, score_batch,
                        rows, best);
    }
}
