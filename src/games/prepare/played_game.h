// One game of the player who is prepared for, and what its review found.
#pragma once

#include "coach/review/review.h"

// A move that the review marked as a fault.
typedef struct {
    int index;
    Mark mark;
    SearchLine played, best;
    CauseKind cause; // may be CAUSE_NONE
    bool missed;     // the cause is a chance that he missed, not one that he allowed
} Slip;

// How well a side played while the game was open.
typedef struct {
    int choices;
    int edge_lost; // over all of those, as in coach/win_chance.h
} Accuracy;

typedef struct {
    int64_t id;
    Text label; // the opponent, the event and the year, as far as they are known
    const Rules *rules;
    Position start;
    MoveLine moves; // the main line, up to any set-up
    Result result;

    // The review, which is of both sides, so that it serves the other player too:
    uint64_t nodes; // for each position; 0 if there is none yet
    Accuracy accuracy[2];
    ARRAY(Slip) slips;
} PlayedGame;

// `side` is the player's. Whether or not this fails, `played_game_free` ends the game.
bool played_game_read(PlayedGame *game, const Tree *tree, Side side, Error *error);
void played_game_free(PlayedGame *game);

static inline Position played_position(const PlayedGame *game, int index) {
    return position_after_line(game->start, game->moves.items, index);
}

// The pool hears of each move, and may stop the work.
bool played_game_review(PlayedGame *game, Engine *engine, uint64_t nodes, ThreadPool *pool,
                        Error *error);
// The review as text to keep. One that is damaged, or is of other moves, is read as no review.
void kept_review_format(Text *out, const PlayedGame *game);
void kept_review_read(PlayedGame *game, const char *text);

static inline int slip_cost(const Slip *slip) {
    return score_edge(slip->best.score) - score_edge(slip->played.score);
}

Fault slip_fault(const PlayedGame *game, const Slip *slip);
// Counts a move, whether or not it is marked, if it says anything of how well he plays.
void accuracy_add(Accuracy *accuracy, const Slip *move, int times);
