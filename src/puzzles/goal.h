// Whether moves meet a puzzle's goal: exactly where the tables or the search can tell, and
// otherwise in the engine's opinion.
#pragma once

#include "puzzles/puzzle.h"

// Between the two is a score that is neither clearly enough nor clearly too little.
typedef enum { GOAL_MISSED, GOAL_DOUBTFUL, GOAL_MET } GoalStanding;

typedef struct {
    GoalStanding status;
    bool exact;
    Verdict verdict; // of the best of the moves
    SearchLine line; // starts with that move; empty in a finished game
} GoalOutcome;

enum { CLEAR_WIN_SCORE = 120 };

// Searches `count` legal moves, or all if it is 0, for the side to move. If `hasty`, a short search
// may settle that the goal is met.
GoalOutcome goal_search(Engine *engine, const Game *game, Goal goal, const Move *moves, int count,
                        const SearchRequest *limits, bool hasty);
