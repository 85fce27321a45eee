// A Hub engine in a match: started when it is needed, and again after it fails.
#pragma once

#include "base/processes.h"
#include "base/progress.h"
#include "match/entrant.h"

enum { ENGINE_LINE_BYTES = 1 << 14 };

// Starts with only the first four fields set.
typedef struct {
    const Entrant *entrant;
    const Rules *rules;
    double grace; // seconds to wait beyond an engine's time before it is taken to hang
    const Progress *progress;

    Process *process;
    bool takes_seed;
    Text outgoing;
    Text declared; // the names of its parameters, with spaces between
    char heard[ENGINE_LINE_BYTES];
    size_t heard_count;
    size_t used_count;
} Contestant;

typedef enum {
    CONDUCT_GOOD,
    CONDUCT_FORFEIT, // the error says how: a crash, a hang, an illegal move
    CONDUCT_ABANDON  // the match cannot go on, or was cancelled
} Conduct;

typedef struct {
    Move move;
    double seconds; // by our clock
    bool has_score; // this and the rest are as the engine last reported them
    double score;   // in men
    double depth;
    double nodes;
} Answer;

Conduct contestant_new_game(Contestant *contestant, uint64_t seed, Error *error);
Conduct contestant_move(Contestant *contestant, const Game *game, const HubLimits *limits,
                        Answer *answer, Error *error);
void contestant_dismiss(Contestant *contestant);
