#include "study/cooks/fallible.h"

#include "base/number.h"
#include "study/novice.h"

// A move that looks this much worse than another is never played.
enum { UNTHINKABLE = 70 };

// Nobody sees equally far on every move.
static const struct {
    int levels_up;
    double share;
} moods[] = {{-2, 0.25}, {0, 0.45}, {1, 0.3}};

static void add_mood(const int *scores, int count, double share, double *chances) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < count; i++)
        best = max_int(best, scores[i]);
    int weights[MAX_MOVES];
    int total = 0;
    for (int i = 0; i < count; i++) {
        int appeal = max_int(UNTHINKABLE - (best - scores[i]), 0);
        total += weights[i] = appeal * appeal * appeal;
    }
    for (int i = 0; i < count; i++)
        chances[i] += share * weights[i] / total;
}

void fallible_chances(int level, Engine *engine, const Game *game, const MoveList *legal,
                      double *chances) {
    for (int i = 0; i < legal->count; i++)
        chances[i] = legal->count == 1;
    for (size_t i = 0; legal->count > 1 && i < COUNT_OF(moods); i++) {
        int scores[MAX_MOVES];
        novice_score_moves(clamp_int(level + moods[i].levels_up, FIRST_LEVEL, STRONGEST_OPPONENT),
                           engine, game, legal, UNTHINKABLE, scores);
        add_mood(scores, legal->count, moods[i].share, chances);
    }
}
