#include "notation/pdn/game_text.h"

#include "notation/scan.h"

#include <stdlib.h>
#include <string.h>

const char *tag_value(const GameText *game, const Token *tag) {
    return token_text(game, tag) + strlen(token_text(game, tag)) + 1;
}

const Token *game_text_find_tag(const GameText *game, const char *name) {
    const Token *found = NULL;
    for (size_t i = 0; i < game->tokens.count; i++) {
        const Token *token = &game->tokens.items[i];
        if (token->kind != TOKEN_TAG && token->kind != TOKEN_COMMENT)
            break;
        if (token->kind == TOKEN_TAG && string_equal_folded(token_text(game, token), name))
            found = token;
    }
    return found;
}

const char *game_text_tag(const GameText *game, const char *name) {
    const Token *tag = game_text_find_tag(game, name);
    const char *value = tag ? scan_spaces(tag_value(game, tag)) : "";
    return *value && strcmp(value, "?") != 0 ? value : NULL;
}

void game_text_free(GameText *game) {
    free(game->tokens.items);
    text_free(&game->text);
}
