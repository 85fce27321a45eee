// Which game a record is of: as its tags say, or as its notation suggests.
#pragma once

#include "notation/pdn/game_text.h"

// One way to read a game.
typedef struct {
    const Rules *rules;
    Notation notation;
    const char *assumption; // NULL if the file or the caller named the rules
} Reading;

typedef struct {
    int count;
    Reading items[2];  // the likelier first
    const char *doubt; // to add to the message if a move is not legal, or NULL
} Readings;

// Refuses a game that is not one of ours, and names it. `fallback` may be NULL.
bool readings_find(const GameText *game, const Rules *fallback, Readings *readings, Error *error);

// Whether the writer makes this tag itself, from the rules and the start.
bool tag_is_derived(const char *name, const char *value);
// The GameType tag's value.
const char *game_type_text(const Rules *rules, Notation notation);
// Whether the GameType is not enough, and a Rules tag must follow.
bool rules_need_tag(const Rules *rules);
