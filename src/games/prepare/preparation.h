// Preparation for one player with one side: his habits, his weaknesses, and cooks aimed at him.
#pragma once

#include "cooks/cook.h"
#include "games/prepare/played_game.h"

enum {
    USUAL_REVIEW_NODES = 20000, // for each position; the levels were measured with this
    LEAST_HABIT = 2             // games; the same goes for an idea
};

// A habit or a weakness: one of his moves, with a game in which he played it.
typedef struct {
    const PlayedGame *game;
    int index;
    int games;          // in which he played it or, for an idea, went wrong in that way
    int out_of;         // the games that reached the position, or that were reviewed
    const int *results; // of a habit's games, by Result
    const Slip *slip;   // NULL for a habit
    bool is_idea;       // the move is only the costliest example
    int64_t weight;
} Finding;

typedef ARRAY(Finding) Findings;

// Its path runs from the first move of the game, and `cook.start` is the last position on it that
// he has reached, short of the main trap.
typedef struct {
    Cook cook;
    int games;     // that reached its start
    double reach;  // the chance that he follows the path to its start
    int trap_turn; // at which it catches most
    MoveAnalysis turns[MAX_COOK_MOVES];
} PreparedCook;

typedef struct {
    AnalysisSettings search; // its engines, threads and limits
    int length, width;       // of the search for cooks
    int count;               // of cooks
    int level;               // 0 to fit it
    int most_reviews;        // of his latest games
    uint64_t review_nodes;   // a kept review that had fewer is made again
    bool early_cook;         // one is found in haste before most of the reviews are made

    // Any of these may be NULL. `load_review` adds nothing to `text` if none is kept.
    bool (*load_review)(void *context, const PlayedGame *game, Text *text, Error *error);
    bool (*keep_review)(void *context, const PlayedGame *game, const char *text, Error *error);
    bool (*on_change)(void *context, Error *error); // hears that the findings have changed
    void *context;
} PreparationPlan;

// It starts as zeros, but for `plan` and the record's rules and side.
typedef struct {
    PreparationPlan plan;
    PlayerRecord record;
    ARRAY(PlayedGame) games;

    Game start;      // the position from which most of the games began
    int reviewed;    // games, of which
    int new_reviews; // this many had no kept review
    int level;       // 0 until a game has been reviewed
    Findings habits; // each of these lists has the weightiest first
    Findings slips;
    Findings ideas;
    int cook_count;
    PreparedCook *cooks; // the main one, those for his other replies, and then other choices
    bool complete;
} Preparation;

// Add the latest game first.
bool preparation_add_game(Preparation *preparation, const Tree *tree, int64_t id, Error *error);
// Finds the habits, which needs no engine. There must be a game.
bool preparation_begin(Preparation *preparation, Error *error);
// Then finds the rest. After a failure or a stop, the findings are those made by then.
bool preparation_search(Preparation *preparation, Error *error);
void preparation_free(Preparation *preparation);

// Their steps. The first two are false when memory runs out.
bool find_habits(Preparation *preparation);
// Also fits his level. It reads the reviews of the first `count` games.
bool find_weaknesses(Preparation *preparation, size_t count);
bool find_prepared_cooks(Preparation *preparation, bool only_first, Error *error);

static inline bool preparation_changed(const Preparation *preparation, Error *error) {
    const PreparationPlan *plan = &preparation->plan;
    return !plan->on_change || plan->on_change(plan->context, error);
}
