// The rule sets (Pool, its ground rules, Russian and Brazilian), as data.
#pragma once

#include "base/error.h"
#include "rules/position.h"

typedef enum { CHOICE_FREE, CHOICE_MOST, CHOICE_MOST_THEN_KINGS } CaptureChoice;

// What a man does when it reaches the king row in mid-capture.
typedef enum {
    PASSING_STAYS_MAN,
    PASSING_CROWNS,
    PASSING_FLIES // goes on as a king, and is one only if it stops in the king row
} KingRowRule;

typedef enum { DRAWS_POOL, DRAWS_RUSSIAN, DRAWS_BRAZILIAN } DrawRules;

typedef struct {
    const char *name;
    Side first_mover;
    CaptureChoice choice;
    KingRowRule passing;
    DrawRules draws;      // DRAWS_POOL has the 13-count
    int king_moves_limit; // moves a side with no capture and no man moved that draw
} Rules;

enum { RULES_COUNT = 8 };

// `pool`, the default, is first. Rule sets are compared by address.
extern const Rules rules_all[RULES_COUNT];
#define RULES_POOL (&rules_all[0])

// NULL, with a usage error that lists the names, if there is no such rule set.
const Rules *rules_find(const char *name, Error *error);
Position rules_start(const Rules *rules);

// Whether every position has the same legal moves under both.
static inline bool rules_have_same_moves(const Rules *first, const Rules *second) {
    return first->choice == second->choice && first->passing == second->passing;
}
