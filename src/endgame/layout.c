#include "endgame/layout.h"

#define FALLING_3(n) ((int64_t)(n) * ((n)-1) * ((n)-2))
#define FALLING_6(n) (FALLING_3(n) * FALLING_3((n)-3))
#define ROW(n)                                                                                     \
    {                                                                                              \
        1, (n), (n) * ((n)-1) / 2, FALLING_3(n) / 6, FALLING_3(n) * ((n)-3) / 24,                  \
            FALLING_3(n) * ((n)-3) * ((n)-4) / 120, FALLING_6(n) / 720,                            \
            FALLING_6(n) * ((n)-6) / 5040                                                          \
    }
#define FOUR_ROWS(n) ROW(n), ROW((n) + 1), ROW((n) + 2), ROW((n) + 3)

const uint32_t binomials[SQUARE_COUNT + 1][MAX_SET + 1] = {
    FOUR_ROWS(0),  FOUR_ROWS(4),  FOUR_ROWS(8),  FOUR_ROWS(12), FOUR_ROWS(16),
    FOUR_ROWS(20), FOUR_ROWS(24), FOUR_ROWS(28), ROW(32)};

uint32_t layout_king_ranks(int kings) {
    uint32_t ranks = binomials[SQUARE_COUNT][kings];
    return kings == 0 ? 1 : (ranks + ROW_MULTIPLE - 1) / ROW_MULTIPLE * ROW_MULTIPLE;
}

Layout layout_of(Material material) {
    Layout layout = {.material = material};
    for (int side = MOVER; side <= WAITER; side++) {
        layout.men_ranks[side] = binomials[MAN_SQUARES][material.men[side]];
        layout.king_ranks[side] = layout_king_ranks(material.kings[side]);
    }
    layout.cell_slots = (uint64_t)layout.king_ranks[MOVER] * layout.king_ranks[WAITER];
    layout.slots = layout.cell_slots * layout.men_ranks[MOVER] * layout.men_ranks[WAITER];
    return layout;
}

static Squares set_of_rank(uint64_t rank, int size) {
    Squares set = 0;
    for (int square = SQUARE_COUNT - 1; size > 0; square--)
        if (binomials[square][size] <= rank) {
            rank -= binomials[square][size--];
            set |= square_set(square);
        }
    return set;
}

Position layout_position(const Layout *layout, uint64_t slot) {
    const Material *material = &layout->material;
    uint64_t cell = slot / layout->cell_slots;
    uint64_t within = slot % layout->cell_slots;
    Squares black_men = set_of_rank(cell / layout->men_ranks[WAITER], material->men[MOVER]);
    Squares white_men = set_of_rank(cell % layout->men_ranks[WAITER], material->men[WAITER]);
    Squares black_kings = set_of_rank(within / layout->king_ranks[WAITER], material->kings[MOVER]);
    Squares white_kings = set_of_rank(within % layout->king_ranks[WAITER], material->kings[WAITER]);
    return (Position){{black_men | black_kings, squares_turned(white_men | white_kings)},
                      black_kings | squares_turned(white_kings),
                      BLACK};
}
