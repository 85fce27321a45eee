// The lasting store of proved positions: those that ship with the program, and the user's own.
// Like proofs, they honour the 13-count and no other limit, and know nothing of a game's past.
// Threads may share a store that nobody is adding to; processes may add to one side by side.
#pragma once

#include "proof/proof.h"

typedef struct ProvedStore ProvedStore;

typedef struct {
    Bounds bounds; // for the side to move; `bounds_verdict` is the exact verdict, if there is one
    bool has_move;
    Move move; // makes sure of `bounds.at_least`
} Proved;

// `home` is the user's folder, or NULL for the shipped positions alone. Damaged lines are ignored.
ProvedStore *proved_open(const Rules *rules, const char *home, Error *error);
// `store` may be NULL.
void proved_close(ProvedStore *store);
// Reads what other processes have added since.
bool proved_refresh(ProvedStore *store, Error *error);

// Finds a position in either colours. If nothing is known, or `store` is NULL, it is false and the
// bounds are BOUNDS_NONE.
bool proved_find(const ProvedStore *store, Position position, Proved *proved);

// What a checked strategy shows of a position that it reaches.
Proved proved_by(const Strategy *strategy, Position position);
// Adds one fact, about a position of more than four pieces. It is in the home's file on return.
bool proved_note(ProvedStore *store, Position position, Proved proved, Error *error);
// Adds the root of a checked strategy, and the positions up to `plies` below it. They are in the
// home's file on return.
bool proved_add(ProvedStore *store, const Strategy *strategy, int plies, Error *error);
