// The text of one game cut into tokens, so that it can be tried under more than one rule set.
#pragma once

#include "notation/pdn.h"
#include "notation/window.h"

typedef enum {
    TOKEN_TAG, // its text is the name, a NUL, and the value
    TOKEN_MOVE,
    TOKEN_SETUP,
    TOKEN_COMMENT,
    TOKEN_MARK,
    TOKEN_NAG,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_RESULT
} TokenKind;

enum { NAG_STAR = 7 };

typedef struct {
    TokenKind kind;
    uint32_t line;  // counted from the game's first
    uint32_t text;  // where it starts in the game's text
    uint32_t value; // a mark or a NAG; for a move, whether a star stands before it;
                    // for a '(', the index of its ')', or 0
} Token;

typedef struct {
    ARRAY(Token) tokens;
    Text text;
    size_t line; // on which the game starts
    Ignored ignored;
    bool quoted;       // the line being read starts with an email's '>'; it may outlast the game
    size_t fault_line; // where its syntax first went wrong, or 0; later tokens are dropped
    Error fault;
    bool too_large; // the fault is its size, so it is not worth building to find an earlier one
} GameText;

static inline const char *token_text(const GameText *game, const Token *token) {
    return game->text.data + token->text;
}

// The last tag with this name, or NULL.
const Token *game_text_find_tag(const GameText *game, const char *name);
// Its value, or NULL if it is missing, empty or "?".
const char *game_text_tag(const GameText *game, const char *name);
const char *tag_value(const GameText *game, const Token *tag);

// Replaces `game` with the next in the file; false if there is none.
bool game_text_read(Window *window, GameText *game);
void game_text_free(GameText *game);
