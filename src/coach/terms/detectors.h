// What the detectors of terms share: a move among the moves around it.
#pragma once

#include "coach/terms/explain.h"
#include "coach/terms/material.h"

enum { CONTEXT_PLIES = 2 * EXPLAIN_CONTEXT + MAX_SEQUEL };

typedef struct {
    const Rules *rules;
    int count;
    Move moves[CONTEXT_PLIES];
    Position positions[CONTEXT_PLIES + 1]; // before each move, and after the last
    int focus;                             // the move to be named
    int offset;                            // the ply of moves[0] in the whole line
    Explanation *explanation;
} MoveContext;

// A square that a formation has for Black, as it is for `side`.
static inline Squares squares_for(Side side, Squares for_black) {
    return side == BLACK ? for_black : squares_turned(for_black);
}

static inline Squares squares_around(Squares squares) {
    return squares_step(squares, UP_LEFT) | squares_step(squares, UP_RIGHT) |
           squares_step(squares, DOWN_LEFT) | squares_step(squares, DOWN_RIGHT);
}

static inline Squares squares_ahead(Squares squares, Side side) {
    return squares_step(squares, forward_left(side)) | squares_step(squares, forward_right(side));
}

// What the move at `ply` captures; nothing if the context ends before it.
static inline Squares context_captured(const MoveContext *context, int ply) {
    return ply >= 0 && ply < context->count ? context->moves[ply].captured : 0;
}

// Records an idea that the move in focus starts, for the caller to add to. NULL is never returned.
Idea *context_name(const MoveContext *context, Term term, Squares squares);
Idea *explanation_add(Explanation *explanation, Idea idea);

// Every piece that `side` could capture if it were its turn.
Squares pieces_attacked_by(const Rules *rules, Position position, Side side);
// The pieces that a move squeezes.
Squares squeeze_targets(const Rules *rules, Position position, Move move);
// Whether the side to move, which has no capture, has a move that loses no piece.
bool has_safe_move(const Rules *rules, Position position);
// The square behind a man's move, on the same diagonal.
Squares square_behind(Move move);

// Each names the ideas of one kind that the move in focus starts. It is made in `before`.
void detect_combinations(const MoveContext *context);
void detect_attacks(const MoveContext *context, Position before, Move move, Position after);
void detect_restraint(const MoveContext *context, Position before, Move move, Position after);
void detect_placement(const MoveContext *context, Position before, Move move, Position after);
void detect_standing_formations(Position position, Explanation *explanation);
