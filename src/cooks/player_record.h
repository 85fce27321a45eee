// The moves that one player has chosen in his games, by position, and what they say of the move
// that he will choose next time. A game counts once in a position, at its first visit.
#pragma once

#include "rules/game.h"
#include "rules/position_map.h"

typedef struct {
    Move move;
    int games;
    int results[RESULT_DRAW + 1]; // of those games, by Result
    int game, index;              // where it was first seen: the game's number, and the move's
    int next;                     // another move in the same position, or -1
} RecordedMove;

typedef struct {
    int games;
    int last_game;
    int first_move; // in `moves`, or -1 if he was not to move
    bool has_choice;
} RecordedPosition;

// It starts as zeros, but for `rules` and `side`.
typedef struct {
    const Rules *rules;
    Side side;
    int games;
    PositionMap places;                // in `positions`
    ARRAY(RecordedPosition) positions; // with either side to move
    ARRAY(RecordedMove) moves;
    double model_weight; // in games: how far the opponent model counts beside the record
} PlayerRecord;

// The games are numbered from 0 as they are added. False when memory runs out.
bool record_add_game(PlayerRecord *record, Position start, const Move *moves, int count,
                     Result result);
// Once the games are in, sets `model_weight` from how often he repeats himself.
void record_fit(PlayerRecord *record);
void record_free(PlayerRecord *record);

// How many games reached the position. `record` may be NULL.
int record_reached(const PlayerRecord *record, Position position);
// Walks his moves in a position: `after` is NULL for the first, and NULL comes after the last.
const RecordedMove *record_next_move(const PlayerRecord *record, Position position,
                                     const RecordedMove *after);
// In how many games he played that move there.
int record_played(const PlayerRecord *record, Position position, Move move);

// The chance that he plays the move, given the model's. `record` may be NULL.
double record_chance(const PlayerRecord *record, Position position, Move move, double model_chance);
