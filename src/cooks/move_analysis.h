// The analysis of one position for cooks: what each move is worth, and how likely a person is to
// play it.
#pragma once

#include "coach/line_summary.h"
#include "cooks/player_record.h"
#include "cooks/safety.h"
#include "cooks/shallow_search.h"

enum { MAX_TRAPS = 8, AHEAD_MOVES = 3, AHEAD_MARGIN = 30 };

typedef struct {
    Move move;
    int score;
    bool at_most;  // the score is only an upper bound
    double chance; // that the opponent plays it
} RatedMove;

// A natural move that loses.
typedef struct {
    RatedMove reply;
    LineSummary punishment; // from the position after it
} Trap;

typedef struct {
    Position position;
    bool hasty; // it was verified in haste, which leaves more in doubt
    int legal;
    int count;                    // of replies: those scored, and at most MAX_LINES
    int safe;                     // these come first
    int doubtful;                 // and these next; the rest lose
    double risk;                  // that the move played loses
    RatedMove replies[MAX_LINES]; // best first
    int trap_count;
    Trap traps[MAX_TRAPS]; // the likeliest first
    uint64_t nodes;
} MoveAnalysis;

typedef enum {
    SCOPE_BEST_FEW,       // a quick search for only the best few of the cook's own moves
    SCOPE_OWN_MOVES,      // a quick search for the cook's own moves, with no chances
    SCOPE_LIKELY_REPLIES, // a quick search of only the opponent's likely replies
    SCOPE_ALL_REPLIES,    // a quick search of the opponent's turn
    SCOPE_HASTY,          // and then each reply by itself, with the traps and their punishments
    SCOPE_VERIFIED        // the same, with longer searches for the close calls
} AnalysisScope;

typedef struct {
    const Game *game;
    Engine *const *engines; // one for each thread
    int threads;
    SearchRequest limits; // for each reply that is verified; its `progress` serves all
    SearchRequest quick_limits;
    int level;                  // of the opponent
    int shallow_level;          // if set, moves are scored as this level sees them, with no search
    const PlayerRecord *record; // of the opponent's own games; may be NULL
} AnalysisSettings;

// `progress` stands in for the settings' own. The game is left as it was.
bool analysis_make(MoveAnalysis *analysis, const AnalysisSettings *settings, AnalysisScope scope,
                   Engine *engine, Game *game, const Progress *progress, Error *error);
// From a search that has been made.
void analysis_of_result(MoveAnalysis *analysis, const Game *game, const SearchResult *result);
// Scores the moves as a lower level sees them.
void analysis_shallow(MoveAnalysis *analysis, Engine *engine, const Game *game, int level,
                      const Progress *progress);

// NULL if the move is not among the replies.
const RatedMove *analysis_find(const MoveAnalysis *analysis, Move move);

// The safe reply that is played most often, or NULL.
const RatedMove *analysis_likeliest_safe(const MoveAnalysis *analysis);

// What the position is worth to the side that has just moved.
static inline int analysis_score_of_last_move(const MoveAnalysis *analysis) {
    return -analysis->replies[0].score;
}

// Unlike a game that has just been drawn, which has no safe move either.
static inline bool analysis_is_lost(const MoveAnalysis *analysis) {
    return analysis->replies[0].score <= LOSING_SCORE;
}

// Whether there is a choice, and just one move does not lose: the book's star.
static inline bool analysis_has_only_move(const MoveAnalysis *analysis) {
    return analysis->legal > 1 && analysis->safe == 1 && !analysis->doubtful;
}
