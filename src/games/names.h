// A collection's players, events or openings, each with a number from 1; 0 is the unknown one.
// Spellings with the same key (fold.h) are one name, shown as it was first met.
//
// The block has each name's key and spelling, both ending with a NUL. "joins" has pairs of players'
// numbers: a spelling, and the name that it is joined to.
#pragma once

#include "games/blocks.h"
#include "games/fold.h"
#include "games/hash_chains.h"

typedef enum { NAMES_PLAYERS, NAMES_EVENTS, NAMES_OPENINGS, NAME_KINDS } NameKind;

typedef uint32_t NameId;

typedef struct {
    size_t at;   // of its key in `bytes`
    NameId main; // the name that it is joined to, or its own number
} NameEntry;

typedef struct {
    Blocks *blocks;
    NameKind kind;
    Text bytes;
    ARRAY(NameEntry) entries; // by number
    HashChains by_key;        // filled by the first `names_add`
    bool changed;
} NameTable;

// Within a transaction. Failures go to the blocks.
NameTable names_read(Blocks *blocks, NameKind kind);
// Only if it has changed.
void names_write(NameTable *names);
void names_free(NameTable *names);

const char *names_key(const NameTable *names, NameId id);
const char *names_spelling(const NameTable *names, NameId id);

static inline NameId names_main(const NameTable *names, NameId id) {
    return id < names->entries.count ? names->entries.items[id].main : 0;
}

// Finds the name, or else adds it. `spelling` may be NULL.
NameId names_add(NameTable *names, const char *spelling);
// Forgets the players who have no game and are joined to nobody.
void names_drop_unused_players(NameTable *players);

// Sets `chosen[id]` for the names that fit the query best, and for all that are joined to them. Any
// that fits as well as `enough` is among the best. The caller frees the array; NULL after a
// failure.
bool *names_choose(const NameTable *names, const char *query, NameMatch enough);
