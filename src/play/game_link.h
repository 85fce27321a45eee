// A game between two friends with no server: after each turn, one sends the other a link whose code
// holds the whole game. docs/formats.md gives the format.
#pragma once

#include "notation/link_code.h"
#include "play/play_state.h"

typedef struct {
    int id;                             // chosen at random when the match starts; below LINK_IDS
    int sender;                         // as `play_player` numbers them
    char names[2][LINK_NAME_BYTES + 1]; // by player
} LinkHeader;

// Cuts a long name short, between two characters. A name may be NULL.
LinkHeader link_header(int id, int sender, const char *const names[2]);

// Adds the code, which is all letters and digits. The game must have begun at the usual start, and
// have no huff and no clock.
bool link_write(Text *out, const LinkHeader *header, const PlayState *state, Error *error);
// Of a match's earlier games the state has only the results. Whether or not this fails,
// `play_free` ends it.
bool link_read(const char *code, LinkHeader *header, PlayState *state, Error *error);

typedef enum {
    LINK_NEW,      // it adds the friend's turn, and nothing else
    LINK_SAME,     // it adds nothing
    LINK_OLD,      // the game has gone on since
    LINK_AHEAD,    // it also adds something in this player's name
    LINK_DISAGREES // its history is a different one
} LinkRelation;

// How the game that a link holds stands to the one that player `me` has kept.
LinkRelation link_compare(const PlayState *kept, int me, const PlayState *linked, int sender);
