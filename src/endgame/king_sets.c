#include "endgame/king_sets.h"

static bool list_sets(KingSets *all, int size) {
    size_t count = king_placings(size);
    Squares *sets = all->sets[size] = calloc(count, sizeof *sets);
    Squares *turned = all->turned[size] = calloc(count, sizeof *turned);
    if (!sets || !turned)
        return false;
    Squares set = square_set(size) - 1;
    for (size_t rank = 0; rank < count; rank++) {
        sets[rank] = rank < binomials[SQUARE_COUNT][size] ? set : ~(Squares)0;
        turned[rank] = squares_turned(sets[rank]);
        set = squares_next_set(set, ~(Squares)0);
    }
    return true;
}

static bool list_joins(KingSets *all, int size) {
    uint32_t count = binomials[SQUARE_COUNT][size];
    uint32_t *joined = all->joined[size] = calloc(count, SQUARE_COUNT * sizeof *joined);
    for (uint32_t rank = 0; joined && rank < count; rank++)
        for (int square = 0; square < SQUARE_COUNT; square++)
            *joined++ = squares_rank(all->sets[size][rank] | square_set(square), 0);
    return joined;
}

static void list_steps(int from, uint8_t *steps) {
    memset(steps, from, MAX_KING_STEPS);
    for (Direction way = UP_LEFT; way <= DOWN_RIGHT; way++)
        for (Squares to = square_set(from); (to = squares_step(to, way));)
            *steps++ = (uint8_t)squares_first(to);
}

static bool list_spreads(KingSets *all) {
    all->spread = calloc(16, sizeof *all->spread);
    for (unsigned i = 0; all->spread && i < 16 * 256; i++)
        for (unsigned lanes = i / 256, verdicts = i % 256; lanes; verdicts >>= 2)
            all->spread[i / 256][i % 256][squares_pop(&lanes)] =
                outcome_before(outcome_of((Verdict)(verdicts & 3), 0));
    return all->spread;
}

bool king_sets_make(KingSets *sets, int most, Error *error) {
    *sets = (KingSets){0};
    for (int square = 0; square < SQUARE_COUNT; square++)
        list_steps(square, sets->steps[square]);
    for (int size = 0; size <= most; size++)
        if (!list_sets(sets, size) || (size < most && !list_joins(sets, size)))
            return error_out_of_memory(error);
    return list_spreads(sets) || error_out_of_memory(error);
}

void king_sets_free(KingSets *sets) {
    free(sets->spread);
    for (int size = 0; size <= MAX_SET; size++) {
        free(sets->sets[size]);
        free(sets->turned[size]);
        free(sets->joined[size]);
    }
}
