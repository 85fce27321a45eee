// A line of a chart, game or puzzle as one side is to learn it, step by step.
#pragma once

#include "book/book.h"
#include "coach/cause.h"
#include "drill/card.h"
#include "drill/review_log.h"

enum { MAX_DRILL_PLIES = 160, NO_TRAP = -1 };

// In the order in which they are first taught.
typedef enum {
    RANK_RECOMMENDED,
    RANK_DRAWING,
    RANK_OPEN, // the line claims neither a draw nor a win
    RANK_WINNING,
    RANK_LOSING // only the move that avoids the loss is asked
} LineRank;

typedef struct {
    const BookLine *line;
    Side side;
    LineRank rank;
    bool cook;
    bool puzzle;
    bool mistake;   // a puzzle from the pupil's own game, with the move that he played as its trap
    bool only_move; // of a mistake whose move is not known, so that no other move may pass
    bool trusted;   // it is asked as it stands, and not verified
    int64_t assigned; // its cards are new again unless they were answered since this time
    int64_t urgency;  // of its most urgent card, once a deck has queued it
    size_t number;    // its place in the book
} RepertoireLine;

// False if the line is not to be drilled from this side.
bool repertoire_line_find(const BookLine *line, Side side, RepertoireLine *source);

typedef struct {
    Position position;
    Move move;
    const Node *node;
    bool choice; // the pupil's move, and there is more than one
} DrillStep;

typedef struct {
    RepertoireLine source;
    const Rules *rules;
    int count;
    int trap;    // the last step, if its move is the pupil's and must be avoided
    Move escape; // the move to play there, once the line is verified
    Fault fault; // and why the trap's own move fails
    DrillStep steps[MAX_DRILL_PLIES];
} DrillLine;

// Ends at the pupil's first move that is marked as a mistake, or that an earlier lesson found to be
// one.
void drill_line_read(DrillLine *line, RepertoireLine source, const ReviewLog *log);

// The card that asks for the move at a step, if any does.
bool drill_line_move_card(const DrillLine *line, int step, Card *card);
Card drill_line_card(const DrillLine *line, int step, CardKind kind);
