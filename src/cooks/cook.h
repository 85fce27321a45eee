// A cook: a safe line in which the opponent can easily go wrong.
#pragma once

#include "cooks/analysis_cache.h"

static const double trifling_risk = 0.03; // at one turn

// A line with less holds no real trap. One that starts deep in a player's games may be worth
// knowing though he seldom gets there.
static inline double least_catch(const AnalysisCache *cache) {
    return cache->settings.record ? 0.00002 : 0.005;
}

// What the opponent stands to lose at a turn. That is its risk; against a player with a record, a
// move that only worsens his game counts in part, since he can be led back to it.
double turn_danger(const AnalysisCache *cache, const MoveAnalysis *turn);
// What that counts for in ranking. Against such a player, a real trap that is far off is worth more
// than a feeble one at the second move.
double turn_worth(const AnalysisCache *cache, const MoveAnalysis *turn);

enum { MAX_COOKS = 32, MAX_COOK_WIDTH = 128, HARMLESS_SCORE = -25 };

typedef struct {
    CookPath path;
    int start;           // the ply of its first move; only a counter-cook has moves before that
    int floor;           // the least that its own moves may score
    double catch_chance; // that the opponent follows the line into a losing move
    double priority;     // its rank in a list

    // While the beam search grows it:
    double reach; // the chance that the opponent has followed it without a slip
    Position end;
    bool listed; // it, or a shorter line that it grew from, was offered as a candidate

    // Once it is verified:
    int turn_count;
    const MoveAnalysis *turns[MAX_COOK_MOVES]; // the opponent's, each after one of the cook's moves
} Cook;

typedef struct {
    int count;
    Cook cooks[MAX_COOK_WIDTH + 1]; // the highest priority first; the last place is scratch
} CookList;

// Whether two lines start with the same two moves of their own, or one stops short of that.
bool cooks_start_alike(const Cook *first, const Cook *second);
// Keeps the `most` best, and of two that are `alike` only the better. Returns the place that the
// cook takes, or -1.
int cook_list_insert(CookList *list, int most, const Cook *cook,
                     bool (*alike)(const Cook *, const Cook *));

// The reply that the line gives at a turn, or NULL if it ends there for want of a safe one.
const Move *cook_reply(const Cook *cook, int turn);

// Searches each of the opponent's turns to that scope, and keeps as much of the line as stands. It
// ends before an own move that scores under its floor. A reply that is not safe is replaced by one
// that is, which ends it too.
bool cook_verify(AnalysisCache *cache, Cook *cook, AnalysisScope scope, Error *error);
// Drops the turns at its end in which nothing is likely to happen, but keeps the first.
void cook_trim(const AnalysisCache *cache, Cook *cook);
