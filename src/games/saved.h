// Keeps the games that the page has saved in the collection. Their records stay the page's own, and
// the block "saved" links each version of a record to a game: its id and a NUL, its version (8
// bytes) and the game (4; 0 if the record holds none). This is also how the first collection comes
// by all that was saved before there was one.
#pragma once

#include "games/collection.h"

typedef struct {
    char *record;
    int64_t version;
    GameId game;
} SavedLink;

typedef ARRAY(SavedLink) SavedLinks; // by game

// Brings the collection and its links up to date with the records.
bool saved_follow(Collection *collection, Error *error);
// The first link to the game, or NULL.
const SavedLink *saved_links_to(const SavedLinks *links, GameId game);
void saved_links_free(SavedLinks *links);
