#include "games/blocks.h"

#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { GAMES_A_BLOCK = 16, BLOCK_NAME_SIZE = 40 };

static const char *const column_names[COLUMN_COUNT] = {"facts",   "black",    "white",   "event",
                                                       "opening", "identity", "checksum"};

bool blocks_check(const Blocks *blocks, Error *error) {
    return !blocks->failure.kind ||
           error_set(error, blocks->failure.kind, "%s", blocks->failure.message);
}

void blocks_lack_memory(Blocks *blocks) {
    if (!blocks->failure.kind)
        error_out_of_memory(&blocks->failure);
}

void blocks_read(Blocks *blocks, Text *out, const char *format, ...) {
    char name[BLOCK_NAME_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    if (blocks->failure.kind || !block_store_read(blocks->store, name, out, &blocks->failure))
        text_truncate(out, 0);
}

void blocks_write(Blocks *blocks, const Text *bytes, const char *format, ...) {
    char name[BLOCK_NAME_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    if (!blocks->failure.kind && text_check(bytes, &blocks->failure))
        block_store_write(blocks->store, name, bytes, &blocks->failure);
}

void text_add_word(Text *out, uint32_t word) {
    unsigned char bytes[4];
    bytes_store(bytes, sizeof bytes, word);
    text_add_bytes(out, bytes, sizeof bytes);
}

static void write_back(Blocks *blocks, HeldBlock *block, const char *family) {
    if (block->changed)
        blocks_write(blocks, &block->bytes, "%s/%u", family, (unsigned)block->held - 1);
    block->changed = false;
}

static void hold(Blocks *blocks, HeldBlock *block, const char *family, uint32_t number) {
    if (block->held == number + 1)
        return;
    write_back(blocks, block, family);
    blocks_read(blocks, &block->bytes, "%s/%u", family, (unsigned)number);
    block->held = number + 1;
}

static void let_go(Blocks *blocks) {
    blocks_free(blocks);
    *blocks = (Blocks){.store = blocks->store};
}

bool blocks_begin(Blocks *blocks, bool writing, Error *error) {
    let_go(blocks);
    if (!block_store_begin(blocks->store, writing, error))
        return false;
    Text head = {0};
    blocks_read(blocks, &head, "head");
    if (head.length >= 8) {
        blocks->last_id = word_at(head.data);
        blocks->stale_games = word_at(head.data + 4);
    }
    text_free(&head);
    return true;
}

void blocks_abandon(Blocks *blocks) {
    block_store_end(blocks->store, false, NULL);
    let_go(blocks);
}

bool blocks_commit(Blocks *blocks, Error *error) {
    write_back(blocks, &blocks->games, "games");
    for (int column = 0; column < COLUMN_COUNT; column++)
        write_back(blocks, &blocks->columns[column], column_names[column]);
    Text head = {0};
    text_add_word(&head, blocks->last_id);
    text_add_word(&head, blocks->stale_games);
    blocks_write(blocks, &head, "head");
    text_free(&head);
    bool done = block_store_end(blocks->store, blocks_check(blocks, error), error);
    let_go(blocks);
    return done;
}

void blocks_free(Blocks *blocks) {
    text_free(&blocks->games.bytes);
    for (int column = 0; column < COLUMN_COUNT; column++)
        text_free(&blocks->columns[column].bytes);
}

void column_hold(Blocks *blocks, Column column, GameId id) {
    hold(blocks, &blocks->columns[column], column_names[column], id / GAMES_A_COLUMN_BLOCK);
}

void column_set(Blocks *blocks, Column column, GameId id, uint32_t value) {
    column_hold(blocks, column, id);
    Text *bytes = &blocks->columns[column].bytes;
    size_t at = (size_t)4 * (id % GAMES_A_COLUMN_BLOCK);
    if (bytes->length < at + 4)
        text_add_repeated(bytes, '\0', at + 4 - bytes->length);
    if (!bytes->failed)
        bytes_store((unsigned char *)bytes->data + at, 4, value);
    blocks->columns[column].changed = true;
}

// Where the game starts in its block, which is past the end if the block has too few.
static size_t find_game(Blocks *blocks, GameId id) {
    hold(blocks, &blocks->games, "games", id / GAMES_A_BLOCK);
    const Text *bytes = &blocks->games.bytes;
    size_t at = 0;
    for (GameId before = id % GAMES_A_BLOCK; before; before--)
        at += 1 + (at < bytes->length ? strlen(bytes->data + at) : 0);
    return at;
}

const char *blocks_game(Blocks *blocks, GameId id) {
    size_t at = find_game(blocks, id);
    return at < blocks->games.bytes.length ? blocks->games.bytes.data + at : "";
}

void blocks_set_game(Blocks *blocks, GameId id, const char *text) {
    size_t at = find_game(blocks, id);
    Text *bytes = &blocks->games.bytes, later = {0};
    if (at >= bytes->length) {
        text_add_repeated(bytes, '\0', at - bytes->length);
    } else {
        size_t end = at + strlen(bytes->data + at) + 1;
        if (end < bytes->length)
            text_add_bytes(&later, bytes->data + end, bytes->length - end);
        text_truncate(bytes, at);
    }
    text_add_bytes(bytes, text, strlen(text) + 1);
    text_add_bytes(bytes, text_string(&later), later.length);
    bytes->failed |= later.failed;
    blocks->games.changed = true;
    text_free(&later);
}

const char *stored_pdn(const char *text) {
    const char *end = strchr(text, '\n');
    return end ? end + 1 : "";
}
