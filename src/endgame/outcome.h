// A position's value in one byte, for the side to move; the greater the better.
//
// A win or loss carries a distance in whole moves: to the end of the game up to five pieces, and
// beyond that to the next capture or man's move.
#pragma once

#include "endgame/material.h"
#include "rules/counts.h"

typedef uint8_t Outcome;

enum {
    OUTCOME_NONE = 0, // no position, or not known
    OUTCOME_LOST = 1, // plus the distance: lost in twice as many plies
    OUTCOME_DRAW = 128,
    OUTCOME_WON = 255, // less the distance: won in twice as many plies, and one more
    MAX_DISTANCE = 125
};

// The outcome of moving into a position with this one. OUTCOME_NONE stays as it is.
static inline Outcome outcome_before(Outcome outcome) {
    return (Outcome)((outcome > OUTCOME_DRAW) - outcome);
}

static inline Outcome outcome_better(Outcome first, Outcome second) {
    return first > second ? first : second;
}

static inline Verdict outcome_verdict(Outcome outcome) {
    return (Verdict)((outcome > OUTCOME_NONE) + (outcome >= OUTCOME_DRAW) +
                     (outcome > OUTCOME_DRAW));
}

// Of a win or loss.
static inline int outcome_distance(Outcome outcome) {
    return outcome > OUTCOME_DRAW ? OUTCOME_WON - outcome : outcome - OUTCOME_LOST;
}

// Of a win or loss.
static inline int outcome_plies(Outcome outcome) {
    return 2 * outcome_distance(outcome) + (outcome > OUTCOME_DRAW);
}

static inline Outcome outcome_of(Verdict verdict, int distance) {
    static const Outcome nearest[] = {OUTCOME_NONE, OUTCOME_LOST, OUTCOME_DRAW, OUTCOME_WON};
    static const int step[] = {0, 1, 0, -1};
    return (Outcome)(nearest[verdict] + step[verdict] * distance);
}

// The same verdict at no distance.
static inline Outcome outcome_at_once(Outcome outcome) {
    return outcome_of(outcome_verdict(outcome), 0);
}

// Whether the 13-count starts in this class.
static inline bool material_is_counted(const Rules *rules, Material material) {
    return rules->draws == DRAWS_POOL && material.men[MOVER] + material.men[WAITER] == 0 &&
           material.kings[MOVER] * material.kings[WAITER] == 3;
}

// Applies the 13-count, of which the lone king has used `counted`, to an outcome that ignores it.
static inline Outcome outcome_counted(Outcome outcome, bool lone_to_move, int counted) {
    if (outcome == OUTCOME_NONE || outcome == OUTCOME_DRAW)
        return outcome;
    bool lone_wins = lone_to_move == (outcome > OUTCOME_DRAW);
    int lone_moves = (outcome_plies(outcome) + lone_to_move) / 2;
    // The thirteenth move draws, unless it ends the game.
    return counted + lone_moves < THIRTEEN_COUNT + lone_wins ? outcome : OUTCOME_DRAW;
}
