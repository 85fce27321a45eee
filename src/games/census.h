// Who and what is in a collection's games: the players, events and openings, each with its count.
// Two spellings of a player's name can be joined, and then count and are found as one.
#pragma once

#include "games/names.h"

typedef struct {
    NameId id;
    const char *name;
    size_t games;
    size_t by_side[2]; // of a player
    uint32_t by_rules[RULES_COUNT];
} NameCount;

typedef struct {
    NameTable table;
    ARRAY(NameCount) counts; // most games first
    // Of all the games that match.
    size_t games;
    size_t by_rules[RULES_COUNT];
    int first_year; // 0 if none has a date
    int last_year;
} Census;

// Counts the names in the games that match the filter; with a `query`, only those that fit it, as
// `names_choose` says. Whether or not this fails, `census_free` ends the census.
bool census_take(Collection *collection, const GameFilter *filter, NameKind kind, const char *query,
                 NameMatch enough, Census *census, Error *error);
void census_free(Census *census);

// Adds the name of the one player whom the query means, or refuses and lists those whom it might.
bool collection_one_player(Collection *collection, const char *query, Text *name, Error *error);
// Joins a spelling, with any that are joined to it, to the player `to`. Both are taken as written,
// and need not have a game yet.
bool collection_join(Collection *collection, const char *spelling, const char *to, Error *error);
// Parts a spelling from its player, or a player from all his other spellings.
bool collection_separate(Collection *collection, const char *spelling, Error *error);
