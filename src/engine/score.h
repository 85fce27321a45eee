// Scores are hundredths of a man for the side to move. Beyond SCORE_EXACT they are exact wins.
#pragma once

#include <stdbool.h>

enum {
    SCORE_MAN = 100,
    SCORE_MAX_OPINION = 5000,
    SCORE_EXACT = 10000,
    SCORE_PROVED_WIN = 15000, // a stored proof says so
    SCORE_TABLE_WIN = 20000,  // less the plies to a table position whose distance is not known
    SCORE_KNOWN_END = 28000,  // from here up, the distance to the end of the game is known
    SCORE_WIN = 30000,        // less the plies to the end of the game
    SCORE_INFINITE = 31000
};

static inline bool score_is_exact(int score) {
    return score > SCORE_EXACT || score < -SCORE_EXACT;
}

// The plies within which the game is won or lost, or -1 if the score does not say.
static inline int score_plies(int score) {
    int size = score < 0 ? -score : score;
    return size >= SCORE_KNOWN_END ? SCORE_WIN - size : -1;
}
