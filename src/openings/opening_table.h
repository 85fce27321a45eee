// Every opening of up to four plies, with the engine's rating of it. The ratings are built in, for
// the rule sets that move as Pool does; tools/rate_openings.c makes them.
#pragma once

#include "base/text.h"
#include "rules/game.h"

enum {
    MAX_OPENING_PLIES = 4,
    BALANCED_SCORE = 15 // the most that a balanced opening favours either side
};

typedef struct {
    int score; // for the side to move
    Move best;
    int danger[2]; // by Side: the percentage chance that a club player soon makes a losing move
} OpeningRating;

typedef struct {
    int plies;
    Move moves[MAX_OPENING_PLIES];
    Position position; // after them
    size_t first;      // the first opening in the table to reach that position
    OpeningRating rating;
} RatedOpening;

typedef struct {
    const Rules *rules;
    ARRAY(RatedOpening) openings; // the shorter first, starting with that of no moves
} OpeningTable;

// Lists the openings, unrated. Whether or not this or `opening_table_open` fails, free the table.
bool opening_table_list(OpeningTable *table, const Rules *rules, Error *error);
// The same, with the built-in ratings. Refuses a rule set that has none.
bool opening_table_open(OpeningTable *table, const Rules *rules, Error *error);
void opening_table_free(OpeningTable *table);
// The built-in file: a line for each position.
void opening_table_format(const OpeningTable *table, Text *out);

bool opening_is_balanced(const RatedOpening *opening);
// A ballot: leaves only the balanced openings of that length, one for each position, in a random
// order.
void opening_table_ballot(OpeningTable *table, int plies, uint64_t seed);
// On success the caller frees the game.
bool opening_game(const OpeningTable *table, const RatedOpening *opening, Game *game, Error *error);
