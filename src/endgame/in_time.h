// Whether an ending that the tables hold as won at zero counts is still won in time, with the
// counts as they stand. The stored distances settle most cases. For the rest there is a search,
// which the referee's own counting guides and the distances prune.
#pragma once

#include "endgame/lookup.h"
#include "rules/position_map.h"

enum { ANY_PLIES = 127 };

// The counts with which a position was last won and last not won, or 0. Each count has a byte, and
// so have the plies allowed: the more in every byte, the less time.
typedef struct {
    uint64_t won;
    uint64_t failed;
} TimesTried;

// The questions about one game. The caller fills the first three fields, and zeroes the rest.
typedef struct {
    Tables *tables;
    int king_moves_limit;
    bool hasty;       // it spends little on finding the plies of a win
    bool never_waits; // for the network
    Position root;
    PositionMap repeated; // the value is how often each has stood; twice means that it would draw
    bool has_repeated;
    int nearest_repeated[METRIC_COUNT]; // the least distance of any that would draw
    PositionMap tried;                  // the value is a place in `times`
    ARRAY(TimesTried) times;
    Side winner; // of the search
    int nodes_left;
    bool gave_up;
    bool has_given_up[2]; // in any search for a verdict, and in any for plies
} TimeJudge;

// Makes the game's position the root, and notes its repetitions. Call it again after each move.
// False when memory runs out.
bool judge_start(TimeJudge *judge, const Game *game);
void judge_free(TimeJudge *judge);
// Whether a move into this position draws by repetition.
bool judge_is_repetition(const TimeJudge *judge, Position position);

// The rest are for the root, or a position that is one move from it.
VerdictBounds judge_bounds(TimeJudge *judge, Position position, Counts counts);
// The plies to the end of a game that is won or lost, or NO_PLIES if they are not known.
int judge_plies(TimeJudge *judge, Position position, Counts counts);
// The outcome by DTM at zero counts, which is never slower than the truth; OUTCOME_NONE if there is
// none. With `uncounted`, a 13-count that starts in the position is ignored.
Outcome stored_plies(Tables *tables, Position position, bool uncounted);
// `tables_verdict`, for a class that must be fetched too.
Verdict fetched_verdict(Tables *tables, Position position, Counts counts, int king_moves_limit);
