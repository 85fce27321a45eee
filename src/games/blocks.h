// How a collection lies in its blocks, for src/games alone. Numbers are little-endian.
//
//   head         4 bytes each: the last id given, and how many deleted games the index still has
//   games/N      16 games, each a line with its opening's name, its PDN and a NUL; if deleted, a
//   NUL COLUMN/N     4 bytes for each of 4096 games, so that a search reads only what it asks about
//   index/S/B    the positions and material that the games reach (index.h)
//   names/KIND, joins     the players, events and openings, which the columns give by number
//   (names.h) saved        which game each of the page's saved games is (saved.h) review/ID    text
//
// A failure is remembered, and makes later reads empty, so a caller checks once, at the end.
#pragma once

#include "base/block_store.h"
#include "games/collection.h"

typedef enum {
    COLUMN_FACTS,
    COLUMN_BLACK, // this and the next are by Side
    COLUMN_WHITE,
    COLUMN_EVENT,
    COLUMN_OPENING,
    COLUMN_IDENTITY, // a hash of what makes it the game that it is
    COLUMN_CHECKSUM, // of its PDN, as it first came
    COLUMN_COUNT
} Column;

enum { GAMES_A_COLUMN_BLOCK = 4096 };

// The facts of a deleted game are 0. From the top they are the date (14 bits of year, 4 of month
// and 5 of day), these two flags, the rule set's number (4 bits) and the Result (2).
enum { FACT_PRESENT = 1 << 7, FACT_SAVED_ONLY = 1 << 6, DATE_SHIFT = 9, YEAR_SHIFT = 18 };

static inline Result facts_result(uint32_t facts) {
    return (Result)(facts & 3);
}

static inline size_t facts_rules(uint32_t facts) {
    return (facts >> 2) % 16 % RULES_COUNT;
}

// The block of a family that was last used.
typedef struct {
    Text bytes;
    uint32_t held; // one more than its number, or 0
    bool changed;
} HeldBlock;

typedef struct {
    BlockStore *store;
    Error failure;
    GameId last_id;
    uint32_t stale_games; // deleted, and still in the index
    HeldBlock games;
    HeldBlock columns[COLUMN_COUNT];
} Blocks;

bool blocks_begin(Blocks *blocks, bool writing, Error *error);
// Ends a transaction that has only read, or whose changes are to be undone.
void blocks_abandon(Blocks *blocks);
bool blocks_commit(Blocks *blocks, Error *error);
// False, with the failure, if there has been one.
bool blocks_check(const Blocks *blocks, Error *error);
void blocks_lack_memory(Blocks *blocks);
void blocks_free(Blocks *blocks);

// Replaces `out`.
void blocks_read(Blocks *blocks, Text *out, const char *format, ...) PRINTF_LIKE(3);
void blocks_write(Blocks *blocks, const Text *bytes, const char *format, ...) PRINTF_LIKE(3);

// As `bytes_load`, but in a form that compilers make one instruction of.
static inline uint32_t word_at(const char *bytes) {
    const unsigned char *at = (const unsigned char *)bytes;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

void text_add_word(Text *out, uint32_t word);

void column_hold(Blocks *blocks, Column column, GameId id);

static inline uint32_t column_get(Blocks *blocks, Column column, GameId id) {
    const HeldBlock *block = &blocks->columns[column];
    if (block->held != id / GAMES_A_COLUMN_BLOCK + 1)
        column_hold(blocks, column, id);
    size_t at = (size_t)4 * (id % GAMES_A_COLUMN_BLOCK);
    return at + 4 <= block->bytes.length ? word_at(block->bytes.data + at) : 0;
}

void column_set(Blocks *blocks, Column column, GameId id, uint32_t value);

// What "games/N" has for the game, or "". It lasts until the next of these two calls.
const char *blocks_game(Blocks *blocks, GameId id);
void blocks_set_game(Blocks *blocks, GameId id, const char *text);
// The PDN in such a text.
const char *stored_pdn(const char *text);
