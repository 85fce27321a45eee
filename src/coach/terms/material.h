// A small search that counts pieces and nothing else. It asks what can be won by force, and gives
// the same answer with the colours reversed.
#pragma once

#include "rules/movegen.h"

// How far to look, in plies that capture nothing. Pitches and captures are followed beyond that.
enum { DEPTH_FORCING = 0, DEPTH_NEAR = 2, DEPTH_FAR = 6 };

// The side's pieces less its opponent's.
static inline int material_lead(Position position, Side side) {
    return squares_count(position_pieces(position, side)) -
           squares_count(position_pieces(position, side_other(side)));
}

static inline int king_lead(Position position, Side side) {
    return squares_count(position_kings(position, side)) -
           squares_count(position_kings(position, side_other(side)));
}

// Whether `side`, to move or not, can force a lead of at least `lead` pieces, or win the game.
bool material_reaches(const Rules *rules, Position position, Side side, int lead, int depth);
// Whether it can force a win of the whole game.
bool material_wins_game(const Rules *rules, Position position, Side side, int depth);
// The side to move must have a capture.
Move material_best_capture(const Rules *rules, Position position);
// The pitch that starts the most profitable combination, if any gains a piece.
bool material_best_pitch(const Rules *rules, Position position, Move *pitch);
// Lists the moves of the side to move, which has no capture, that give up no piece. Returns how
// many moves it has in all.
int material_safe_moves(const Rules *rules, Position position, int depth, MoveList *safe);
