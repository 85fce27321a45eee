// Runs one game between two engines.
#pragma once

#include "endgame/tables.h"
#include "match/contestant.h"

// What may end a game early. Both rules treat the two sides alike.
typedef struct {
    Tables *tables;   // may be NULL
    bool level_games; // a draw once both engines have long scored the game as level
} Adjudication;

// What an engine spent on the moves where it had a choice.
typedef struct {
    double moves;
    double seconds;
    double nodes;
    double depth; // summed
} Effort;

typedef enum { ENDED_BY_RULES, ENDED_BY_ADJUDICATION, ENDED_BY_FORFEIT } Ending;

typedef struct {
    Result result;
    Ending ending;
    char reason[256];
    Effort effort[2]; // by Side
} Outcome;

// Plays `game` on to its end. `sides` is by Side. False only if the match cannot go on.
bool referee_game(Game *game, Contestant *const sides[2], const Adjudication *adjudication,
                  uint64_t seed, Outcome *outcome, Error *error);
