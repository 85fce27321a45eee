// Why a move fails, or why a better one works: a fact of the play that follows it, which is not
// true of the play after its rival. Every fact is read off the line, so it can be replayed.
#pragma once

#include "coach/line_summary.h"
#include "rules/route.h"

typedef enum {
    CAUSE_NONE,
    CAUSE_COMBINATION,
    CAUSE_TRAP,
    CAUSE_HANGING_PIECE,
    CAUSE_NO_RETURN, // a piece that was to be jumped in any case is not won back
    CAUSE_WRONG_JUMP,
    CAUSE_FREE_MOVE,
    CAUSE_ATTACK,
    CAUSE_EXPOSED_MAN, // it is attacked twice, though not yet won
    CAUSE_THREAT,
    CAUSE_ZUGZWANG,
    CAUSE_LAST_MOVE,
    CAUSE_SLOW_LOSS, // no move is safe for long
    CAUSE_CRAMP,
    CAUSE_SLOW_CRAMP,
    CAUSE_FORCED_SACRIFICE,
    CAUSE_BREAKTHROUGH,
    CAUSE_BACK_ROW,
    CAUSE_LONG_DIAGONAL,
    CAUSE_RELIEF, // an exchange lets the side that stood worse off
    CAUSE_COUNT
} CauseKind;

enum { MAX_ARROWS = 4 };

// What to draw on the position that stands `ply` moves along a line.
typedef struct {
    int ply;
    Squares rings;
    int arrow_count;
    Route arrows[MAX_ARROWS];
} Sketch;

typedef struct {
    CauseKind kind;
    Term term;
    Side side; // who profits
    Position start;
    SearchLine line; // from there, until the fact has shown
    int ply;         // of the move or position that it turns on
    int second_ply;  // of a second attack on the same square, or 0
    int square;      // of the piece that is won or that runs
    int legal, safe; // the other side's moves at `ply`, and those that give up no piece
    Idea idea;       // of a combination; of a threat, only its move
    Sketch sketch;
} Cause;

// What `side` gets from `line` and not from `rival`, which starts with another move or is empty.
Cause cause_find(const Rules *rules, Position start, const SearchLine *line,
                 const SearchLine *rival, Side side);

// Why a move is worse than the best: what it allows, and what the best would have got. There may be
// neither.
typedef struct {
    Cause allowed, missed;
} Fault;

Fault fault_find(const Rules *rules, Position start, const SearchLine *played,
                 const SearchLine *best);

enum { NO_READER = -1 };

// How sentences are worded.
typedef struct {
    const Rules *rules;
    Notation notation;
    int reader; // the Side that is called "you", or NO_READER
    int ply;    // by which the line's first move is numbered
} Voice;

// The words for a side: "Black", "Black", "Black's", "s" after a verb, "has" and "was"; or "You",
// "you", "your", "", "have" and "were".
typedef struct {
    const char *opening, *name, *owner, *s, *has, *was;
} Person;

Person person_of(const Voice *voice, Side side);

// Adds a sentence or two, after a space if `out` has some already; nothing if there is no cause.
void cause_format(Text *out, const Cause *cause, const Voice *voice);
// Adds a sentence that says what kind of chance was missed, and does not give it away.
void cause_hint_format(Text *out, const Cause *cause, const Voice *voice);
// Adds a sentence of advice against mistakes of this kind.
void cause_advice_format(Text *out, const Cause *cause, bool missed);
// Adds a JSON object: {ply, rings, arrows}.
void sketch_json(Text *out, const char *key, const Sketch *sketch);
