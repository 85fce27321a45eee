#include "notation/pdn/tokens.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TOKENS = 4 * PDN_MAX_NODES, MAX_NOTES_BYTES = 2000 };

void tokens_restart(GameTokens *game, const char *text, size_t line) {
    game_tokens_free(game);
    *game = (GameTokens){.text = text, .first_line = line, .open = NO_TOKEN, .ply = NO_TOKEN};
}

void game_tokens_free(GameTokens *game) {
    free(game->tokens.items);
    free(game->tags.items);
    text_free(&game->strings);
    text_free(&game->notes);
}

size_t tokens_line(const GameTokens *game, const char *at) {
    size_t line = game->first_line;
    for (const char *byte = game->text; byte < at; byte++)
        line += *byte == '\n';
    return line;
}

Error *tokens_fault(GameTokens *game, const char *at) {
    if (game->fault_at)
        return NULL;
    game->fault_at = at;
    game->start = game->start ? game->start : at;
    return &game->fault;
}

void tokens_limit(GameTokens *game, const char *at, size_t amount, int most, const char *what) {
    if (amount <= (size_t)most || game->too_large)
        return;
    game->too_large = true;
    game->fault_at = NULL; // one may come only of the game's being cut off
    error_set(tokens_fault(game, at), ERROR_INPUT, "the limit of %d %s is passed", most, what);
}

void tokens_note(GameTokens *game, const char *at, const char *format, ...) {
    if (game->notes.length > MAX_NOTES_BYTES)
        return;
    char note[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(note, sizeof note, format, values);
    va_end(values);
    text_format(&game->notes, "%zu: %s", tokens_line(game, at), note);
    text_add(&game->notes,
             game->notes.length > MAX_NOTES_BYTES ? " (no more is noted of this game)\n" : "\n");
}

static void push_tag(GameTokens *game, const char *at, size_t name) {
    text_add_char(&game->strings, '\0');
    if (game->strings.failed || !ARRAY_PUSH(&game->tags, (PdnTag){at, name}))
        error_out_of_memory(tokens_fault(game, at));
    game->start = game->start ? game->start : at;
    tokens_limit(game, at, game->tags.count, PDN_MAX_TAGS, "tags in a game");
    tokens_limit(game, at, game->strings.length - name, PDN_MAX_TEXT_BYTES, "bytes in a tag");
}

void tokens_add_tag(GameTokens *game, const char *at, const char *name, const char *value) {
    size_t start = game->strings.length;
    text_format(&game->strings, "%s%c%s", name, '\0', value);
    push_tag(game, at, start);
}

// While a '(' is open, its value is the token of the one around it.
static void add_token(GameTokens *game, Lexeme lexeme) {
    const char *start = lexeme.start + (lexeme.kind == LEXEME_MOVE && lexeme.value);
    uint32_t index = (uint32_t)game->tokens.count;
    PdnToken token = {(uint32_t)(start - game->text), (uint32_t)(lexeme.end - start),
                      (uint32_t)lexeme.value, (uint8_t)lexeme.kind, start != lexeme.start};
    if (lexeme.kind == LEXEME_MOVE) {
        token.value = game->ply;
        game->ply = NO_TOKEN;
    } else if (lexeme.kind == LEXEME_OPEN) {
        token.value = game->open;
        game->open = index;
    } else if (lexeme.kind == LEXEME_CLOSE) {
        token.value = game->open;
        game->open = game->tokens.items[token.value].value;
        game->tokens.items[token.value].value = index;
    }
    if (!ARRAY_PUSH(&game->tokens, token))
        error_out_of_memory(tokens_fault(game, start));
}

void tokens_add(GameTokens *game, Lexeme lexeme) {
    const char *at = lexeme.start;
    LexemeKind kind = lexeme.kind;
    if (kind == LEXEME_TAG) {
        size_t name = game->strings.length;
        scan_tag(at, &game->strings);
        push_tag(game, at, name);
        return;
    }
    if (kind == LEXEME_COMMENT) {
        tokens_limit(game, at, (size_t)(lexeme.end - at - (lexeme.end[-1] == '}')) - 1,
                     PDN_MAX_TEXT_BYTES, "bytes in a comment");
        if (lexeme.end[-1] != '}')
            error_set(tokens_fault(game, at), ERROR_INPUT,
                      "the comment that starts here is never closed with }");
    } else if (kind == LEXEME_NAG && lexeme.value > UINT8_MAX) {
        error_set(tokens_fault(game, at), ERROR_INPUT,
                  "the limit of %d on the number of a NAG is passed", UINT8_MAX);
    } else if (kind == LEXEME_CLOSE && !game->depth) {
        error_set(tokens_fault(game, at), ERROR_INPUT, "this ) closes no variation");
    } else if (kind == LEXEME_NUMBER) {
        game->ply = (uint32_t)lexeme.value;
    }
    game->depth += (size_t)((kind == LEXEME_OPEN) - (kind == LEXEME_CLOSE && game->depth));
    game->moves += kind == LEXEME_MOVE || kind == LEXEME_SETUP;
    game->in_body |= game->fault_at ||
                     (kind != LEXEME_COMMENT && kind != LEXEME_REMARK && kind != LEXEME_FILLER);
    game->start = game->start || !game->in_body ? game->start : at;
    tokens_limit(game, at, game->depth, PDN_MAX_NESTING, "variations inside one another");
    tokens_limit(game, at, game->moves, PDN_MAX_NODES, "moves in a game");
    tokens_limit(game, at, game->tokens.count + 1, MAX_TOKENS, "words in a game");
    if (!game->fault_at && kind != LEXEME_NUMBER && kind != LEXEME_FILLER)
        add_token(game, lexeme);
}

uint32_t tokens_next_move(const GameTokens *game, uint32_t token) {
    while (++token < game->tokens.count) {
        const PdnToken *next = &game->tokens.items[token];
        if (next->kind == LEXEME_MOVE)
            return token;
        if (next->kind == LEXEME_OPEN && next->value > token && next->value != NO_TOKEN)
            token = next->value;
        else if (next->kind == LEXEME_OPEN || next->kind == LEXEME_CLOSE ||
                 next->kind == LEXEME_SETUP)
            break;
    }
    return NO_TOKEN;
}

const PdnTag *tokens_find_tag(const GameTokens *game, const char *name) {
    for (size_t i = game->tags.count; i--;)
        if (string_equal_folded(game->strings.data + game->tags.items[i].name, name))
            return &game->tags.items[i];
    return NULL;
}

const char *tag_value(const GameTokens *game, const PdnTag *tag) {
    return strchr(game->strings.data + tag->name, '\0') + 1;
}

const char *tokens_tag(const GameTokens *game, const char *name) {
    const PdnTag *tag = tokens_find_tag(game, name);
    const char *value = tag ? scan_spaces(tag_value(game, tag)) : "";
    return *value && strcmp(value, "?") != 0 ? value : NULL;
}

bool tag_starts_next_game(const GameTokens *game, const char *tag, bool after_blank_line) {
    Text name = {0};
    bool is_fen = strncmp(tag, "[FEN ", 5) == 0;
    if (after_blank_line || is_fen)
        scan_tag(tag, &name);
    const PdnTag *before = name.length ? tokens_find_tag(game, name.data) : NULL;
    // A list of positions may have no blank lines, and each of them is a game.
    bool repeated =
        before && (after_blank_line || (!name.failed && strcmp(tag_value(game, before),
                                                               strchr(name.data, '\0') + 1) != 0));
    text_free(&name);
    return game->in_body || repeated;
}
