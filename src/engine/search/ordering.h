// Which moves to try first.
#pragma once

#include "base/number.h"
#include "engine/search/worker.h"

enum { HISTORY_MAX = 8192 };

// A man's step is known by its square and direction; a king's move or a capture by where it ends.
static inline int move_kind(Position position, Move move) {
    int arrival = SQUARE_COUNT * (int)position.turn + move.to;
    if (move.captured)
        return 192 + arrival;
    if (squares_have(position.kings, move.from))
        return 128 + arrival;
    return 4 * move.from + 2 * (int)position.turn + (move.to & 1);
}

typedef struct {
    int16_t *rows[3];
} HistoryRows;

static inline HistoryRows history_rows(Worker *worker, int ply) {
    History *history = &worker->history;
    return (HistoryRows){{history->anywhere, history->after[0][worker->frames[ply].move_kind],
                          history->after[1][worker->frames[max_int(ply - 1, 0)].move_kind]}};
}

static inline int history_score(HistoryRows history, int kind) {
    return history.rows[0][kind] + history.rows[1][kind] + history.rows[2][kind];
}

// Moves each value towards ±HISTORY_MAX, more slowly as it nears it.
static inline void history_add(HistoryRows history, int kind, int bonus) {
    int size = bonus < 0 ? -bonus : bonus;
    for (int i = 0; i < 3; i++) {
        int16_t *value = &history.rows[i][kind];
        *value = (int16_t)(*value + bonus - *value * size / HISTORY_MAX);
    }
}

// A rank holds a move's promise above its index, so ranks never tie.
static inline int rank_index(int rank) {
    return rank & (MAX_MOVES - 1);
}

static inline void ranks_assign(int *ranks, const MoveList *list, Position position,
                                HistoryRows history, int first_index) {
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];
        int gain = squares_count(move.captured) + squares_count(move.captured & position.kings) +
                   move.crowns;
        int promise = history_score(history, move_kind(position, move)) + 2 * HISTORY_MAX * gain;
        ranks[i] = i == first_index ? INT32_MAX - (MAX_MOVES - 1) + i : promise * MAX_MOVES + i;
    }
}

// The best rank below `last`. Most nodes need only the first, so nothing is sorted.
static inline int ranks_next(const int *ranks, int count, int64_t last) {
    int best = INT32_MIN;
    for (int i = 0; i < count; i++)
        best = max_int(best, ranks[i] < last ? ranks[i] : INT32_MIN);
    return best;
}
