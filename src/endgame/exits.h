// What the two files that find a matrix's exits share. They work a column at a time, since a column
// lies together in the subslices that they read.
#pragma once

#include "endgame/king_matrix.h"
#include "rules/movegen.h"

// A capture's priority above its outcome, so that the greatest is the best of the legal ones.
typedef uint16_t CaptureScore;

// With no outcome yet.
ALWAYS_INLINE CaptureScore capture_score(const KingMatrix *matrix, Squares captured,
                                         Squares kings) {
    return (CaptureScore)(capture_priority(matrix->reader->store->folder->rules, captured, kings)
                          << 8);
}

ALWAYS_INLINE CaptureScore score_better(CaptureScore first, CaptureScore second) {
    return first > second ? first : second;
}

// The values of every placing of so many of this side's kings among the other pieces, with the
// other side to move. The squares are as this side sees them.
ALWAYS_INLINE SubsliceView row_after(const KingMatrix *matrix, Metric metric, Squares men,
                                     int kings, Squares other_men, Squares other_kings) {
    SubsliceView view = *reader_view(matrix->reader, metric, squares_turned(other_men), men,
                                     squares_count(other_kings), kings);
    view.first +=
        (uint64_t)squares_rank(squares_turned(other_kings), squares_turned(men | other_men)) *
        view.columns;
    return view;
}

// Raises `best`, which is by row, to the scores of the kings' captures in one column.
void offer_king_captures(const KingMatrix *matrix, Metric metric, Squares other_kings,
                         CaptureScore *best);
