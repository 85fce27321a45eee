#include "endgame/king_matrix.h"

void matrices_start(KingMatrix pair[2], SliceReader *reader, uint8_t *memory) {
    const uint8_t *kings = reader->material.kings;
    for (int side = MOVER; side <= WAITER; side++) {
        size_t rows = king_placings(kings[side]);
        size_t columns = king_placings(kings[!side]);
        size_t size = rows * columns;
        pair[side] = (KingMatrix){.reader = reader,
                                  .sets = &reader->store->sets,
                                  .other = &pair[!side],
                                  .kings = kings[side],
                                  .other_kings = kings[!side],
                                  .rows = rows,
                                  .columns = columns,
                                  .exits = memory,
                                  .forced = memory + size,
                                  .values = memory + 2 * size,
                                  .offers = memory + 3 * size};
        memory += MATRIX_PLANES * size;
    }
}

void matrices_place_men(KingMatrix pair[2], Squares mover_men, Squares waiter_men) {
    pair[MOVER].men = mover_men;
    pair[MOVER].other_men = squares_turned(waiter_men);
    pair[WAITER].men = waiter_men;
    pair[WAITER].other_men = squares_turned(mover_men);
}

// Leaving squares out does not change the order of sets.
void matrix_pack(const KingMatrix *matrix, Outcome *plane) {
    const uint8_t *forced = matrix->forced;
    Outcome *next = plane;
    for (size_t i = 0, size = matrix->rows * matrix->columns; i < size; i++) {
        *next = plane[i];
        next += forced[i] != NO_POSITION;
    }
}

void plane_transpose(const Outcome *from, size_t rows, size_t columns, Outcome *to) {
    if (rows == 1 || columns == 1) {
        memcpy(to, from, rows * columns);
        return;
    }
    for (size_t row = 0; row < rows; row += LANE_COUNT)
        for (size_t column = 0; column < columns; column += LANE_COUNT)
            vectors_transpose(from + row * columns + column, columns, to + column * rows + row,
                              rows);
}
