// A match between two engines. Games 2n and 2n + 1 are a pair: opening n, from each side.
#pragma once

#include "match/opening_list.h"
#include "match/rating.h"
#include "match/referee.h"

enum { FIRST_ENGINE, SECOND_ENGINE };
enum { MAX_MATCH_GAMES = 1000000 };

typedef struct {
    int index; // from 0
    const Game *game;
    const Outcome *outcome;
} FinishedGame;

typedef struct {
    const Rules *rules;
    Entrant entrants[2];
    OpeningList openings; // at least one; used again from the first when they run out
    int games;
    int parallel;
    double grace;
    uint64_t seed;
    Adjudication adjudication;
    const Sprt *sprt; // may be NULL; its verdict ends the match

    // Neither is called by two threads at once. The standing already includes the game.
    const Progress *progress;
    bool (*on_game)(void *context, const FinishedGame *finished, Error *error);
    void *context;
} Tourney;

// Starts as {0}. Its arrays are by engine.
typedef struct {
    Tally tally;
    Effort effort[2]; // in the games of this run
    int forfeits[2];
    ARRAY(Result) results; // by game; RESULT_NONE if it has not been played
} Standing;

// Which engine has this side in this game.
int tourney_engine(const Tourney *tourney, int index, Side side);
// Plays the games that `standing` lacks. After a failure it still holds those that were finished.
bool tourney_run(const Tourney *tourney, Standing *standing, Error *error);

bool standing_has(const Standing *standing, int index);
bool standing_add(Standing *standing, const Tourney *tourney, int index, const Outcome *outcome,
                  Error *error);
void standing_free(Standing *standing);
