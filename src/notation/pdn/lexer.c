// Finds where each game starts and ends, among whatever else a file or an email holds.
#include "notation/pdn/game_text.h"

#include "notation/pdn/fields.h"
#include "notation/pdn/prose.h"
#include "notation/scan.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TOKENS = 4 * PDN_MAX_NODES, MAX_NAG = 255, MAX_SETUP_BYTES = 512 };

typedef struct {
    Window *window;
    GameText *game;
    Text field;  // the tag or comment being read
    size_t line; // of the token being read
    size_t tags; // counted even after a fault, like the next three
    size_t moves;
    size_t depth;
    size_t ply;           // of the main line's next move, going by the numbers written
    ARRAY(size_t) opened; // the tokens that start the open variations
    bool in_body;         // more than tags and comments has been met
    bool line_start;      // nothing but spaces comes before this on its line
    bool paragraph;       // a blank line has passed since the last token
    bool signed_off;      // an email's signature has begun, and no game since
    bool in_sheet;        // the game is a score sheet, whose cells may be in quotes
    bool starred;
} Lexer;

// Where to put the cause of a fault: NULL unless it is the game's first.
static Error *fault(Lexer *lexer) {
    GameText *game = lexer->game;
    if (game->fault_line)
        return NULL;
    game->fault_line = lexer->line;
    game->line = game->line ? game->line : lexer->line;
    return &game->fault;
}

static void limit(Lexer *lexer, size_t amount, int most, const char *what) {
    if (amount > (size_t)most)
        error_set(fault(lexer), ERROR_INPUT, "the limit of %d %s is passed", most, what);
}

static void limit_size(Lexer *lexer, size_t amount, int most, const char *what) {
    lexer->game->too_large |= amount > (size_t)most && !lexer->game->fault_line;
    limit(lexer, amount, most, what);
}

static void add(Lexer *lexer, TokenKind kind, const char *text, size_t length, uint32_t value) {
    GameText *game = lexer->game;
    lexer->paragraph = false;
    lexer->in_body |= kind != TOKEN_TAG && kind != TOKEN_COMMENT;
    limit_size(lexer, game->tokens.count + 1, MAX_TOKENS, "words in a game");
    limit_size(lexer, game->text.length + length, PDN_MAX_GAME_BYTES, "bytes in a game");
    if (game->fault_line)
        return;
    game->line = game->line ? game->line : lexer->line;
    Token token = {kind, (uint32_t)(lexer->line - game->line), (uint32_t)game->text.length, value};
    text_add_bytes(&game->text, text, length);
    text_add_char(&game->text, '\0');
    if (game->text.failed || lexer->field.failed || !ARRAY_PUSH(&game->tokens, token))
        error_out_of_memory(fault(lexer));
}

static void take(Lexer *lexer, TokenKind kind, const char *end, uint32_t value) {
    add(lexer, kind, lexer->window->next, (size_t)(end - lexer->window->next), value);
    window_advance(lexer->window, end);
}

static void add_comment(Lexer *lexer) {
    limit(lexer, lexer->field.length, PDN_MAX_TEXT_BYTES, "bytes in a comment");
    add(lexer, TOKEN_COMMENT, text_string(&lexer->field), lexer->field.length, 0);
}

static void skip_character(Window *window) {
    const char *end = window->next;
    scan_character(&end);
    window_advance(window, end);
}

static void skip_spaces(Lexer *lexer) {
    Window *window = lexer->window;
    for (bool remark = false;; skip_character(window)) {
        char next = scan_peek(window->next);
        if (next == '\n') {
            lexer->paragraph |= lexer->line_start && !remark;
            lexer->line_start = true;
            lexer->game->quoted = remark = false;
        } else if (next == '%') {
            remark = true;
        } else if (next == '>' && lexer->line_start) {
            lexer->game->quoted = true;
        } else if (!next || (!remark && !is_space(next))) {
            lexer->line = window->line;
            return;
        }
    }
}

// Passes over the rest of a line, or as much of it as comes before the start of a game. It is added
// to `kept`, if that is given, as the text of a comment.
static void skip_prose(Lexer *lexer, Text *kept) {
    Window *window = lexer->window;
    Ignored *ignored = &lexer->game->ignored;
    ignored->line = ignored->line ? ignored->line : window->line;
    for (char before = '0'; *window->next && *window->next != '\n';) {
        const char *text = window->next, *end = text;
        if (!is_digit(before) && !is_letter(before) && numbered_move(text) == 1)
            return;
        if (!ignored->moves_line && is_space(before) && starts_two_moves(text))
            ignored->moves_line = window->line;
        before = scan_character(&end);
        if (kept && kept->length <= PDN_MAX_TEXT_BYTES)
            text_add_bytes(kept, *text == '}' ? ")" : text, (size_t)(end - text));
        window_advance(window, end);
    }
}

// Words in a paragraph of their own, with no numbered move among them, are no slip in the game.
static bool starts_paragraph_of_prose(const Lexer *lexer) {
    const char *text = lexer->window->next;
    return lexer->paragraph && lexer->moves && !lexer->depth && !is_digit(*text) &&
           !line_has_numbered_move(text);
}

// Whether the text starts with the number that the main line's next move would have.
static bool number_follows_on(const Lexer *lexer, const char *text) {
    size_t number = (size_t)numbered_move(text);
    return number > 1 && (number == lexer->ply / 2 + 1 || number == (lexer->ply + 1) / 2 + 1);
}

// Such prose is a comment if the game goes on after it. Otherwise the game has ended: false.
static bool take_paragraphs_of_prose(Lexer *lexer) {
    Ignored before = lexer->game->ignored;
    Text *field = &lexer->field;
    text_truncate(field, 0);
    do {
        text_add(field, field->length && field->length <= PDN_MAX_TEXT_BYTES ? " " : "");
        skip_prose(lexer, field);
        skip_spaces(lexer);
        lexer->line_start = false;
    } while (starts_words(lexer->window->next));
    if (!number_follows_on(lexer, lexer->window->next))
        return false;
    lexer->game->ignored = before;
    add_comment(lexer);
    return true;
}

// Whether a line before any game is prose, though it may start as a move does.
static bool looks_like_prose(const Lexer *lexer, const char *text) {
    return starts_time_of_day(text) || (lexer->signed_off && !numbered_move(text));
}

static void take_comment(Lexer *lexer) {
    text_truncate(&lexer->field, 0);
    if (!read_comment(lexer->window, lexer->game->quoted, &lexer->field)) {
        error_set(fault(lexer), ERROR_INPUT, "the comment that starts here is never closed with }");
        lexer->in_body = true;
    }
    add_comment(lexer);
}

static void add_tag(Lexer *lexer) {
    limit(lexer, ++lexer->tags, PDN_MAX_TAGS, "tags in a game");
    limit(lexer, lexer->field.length, PDN_MAX_TEXT_BYTES, "bytes in a tag");
    add(lexer, TOKEN_TAG, text_string(&lexer->field), lexer->field.length, 0);
}

// A game that is only tags ends where one of them comes again in a new paragraph.
static bool is_next_games_tag(Lexer *lexer, const char *name, size_t length) {
    text_truncate(&lexer->field, 0);
    text_add_bytes(&lexer->field, name, length);
    return lexer->in_body || (lexer->paragraph && lexer->tags && lexer->tags <= PDN_MAX_TAGS &&
                              game_text_find_tag(lexer->game, text_string(&lexer->field)));
}

// Among the moves, "[a remark]" is a mistake rather than the next game.
static bool is_at_tag(const Lexer *lexer, bool line_start) {
    const char *text = lexer->window->next;
    return starts_tag(text) && (!lexer->in_body || has_quoted_value(text) ||
                                (line_start && text[1] >= 'A' && text[1] <= 'Z'));
}

// These three return false where the game ends.
static bool take_tag(Lexer *lexer) {
    const char *name = scan_spaces(lexer->window->next + 1);
    if (is_next_games_tag(lexer, name, strcspn(name, " \t\n\"]")))
        return false;
    text_truncate(&lexer->field, 0);
    read_tag(lexer->window, lexer->game->quoted, &lexer->field);
    add_tag(lexer);
    return true;
}

static bool take_bare_fen(Lexer *lexer) {
    const char *fen = lexer->window->next;
    if (lexer->in_body || game_text_find_tag(lexer->game, "FEN"))
        return false;
    size_t length = strcspn(fen, "\n");
    text_truncate(&lexer->field, 0);
    text_add_bytes(&lexer->field, "FEN", sizeof "FEN");
    text_add_bytes(&lexer->field, fen, length);
    add_tag(lexer);
    window_advance(lexer->window, fen + length);
    return true;
}

static bool take_ending(Lexer *lexer, const char *end) {
    if (lexer->depth) { // a variation's result is a remark on it
        take(lexer, TOKEN_COMMENT, end, 0);
        return true;
    }
    if (!lexer->game->line && !lexer->in_body) {
        window_advance(lexer->window, end);
        return true;
    }
    take(lexer, TOKEN_RESULT, end, 0);
    for (skip_spaces(lexer); *lexer->window->next == '{' && !lexer->paragraph; skip_spaces(lexer)) {
        take_comment(lexer);
        lexer->line_start = false;
    }
    return false;
}

// Whether a '*' that touches the move before it marks that move, rather than ending the game.
static bool game_goes_on(const Lexer *lexer, const char *after) {
    WrittenMove move;
    int points = 0;
    after = scan_spaces(after);
    return lexer->depth || numbered_move(after) > 1 || scan_move(after, &move) ||
           scan_result(after, &points) || (*after && strchr("{(!?$*", *after));
}

static void take_move(Lexer *lexer, const char *end) {
    limit_size(lexer, ++lexer->moves, PDN_MAX_NODES, "moves in a game");
    take(lexer, TOKEN_MOVE, end, lexer->starred);
    lexer->starred = false;
    lexer->ply += !lexer->depth;
    const char *next = lexer->window->next;
    if (*next == '*' && game_goes_on(lexer, next + 1))
        take(lexer, TOKEN_NAG, next + 1, NAG_STAR);
}

static bool take_nag(Lexer *lexer) {
    const char *end = lexer->window->next + 1;
    uint32_t nag = 0;
    while (is_digit(*end) && nag <= MAX_NAG && end - lexer->window->next < MAX_WORD_BYTES)
        nag = 10 * nag + (uint32_t)(*end++ - '0');
    if (end == lexer->window->next + 1)
        return false;
    limit(lexer, nag, MAX_NAG, "on the number of a NAG");
    take(lexer, TOKEN_NAG, end, nag);
    return true;
}

static bool take_setup(Lexer *lexer) {
    const char *text = lexer->window->next + 1;
    const char *fen = scan_words(scan_spaces(text), "fen");
    if (!fen)
        return false;
    size_t length = 0;
    while (length < MAX_SETUP_BYTES && fen[length] && fen[length] != '/')
        length++;
    if (fen[length] != '/')
        return false;
    limit_size(lexer, ++lexer->moves, PDN_MAX_NODES, "moves in a game");
    add(lexer, TOKEN_SETUP, fen, length, 0);
    window_advance(lexer->window, fen + length + 1);
    return true;
}

static void take_open(Lexer *lexer) {
    limit(lexer, ++lexer->depth, PDN_MAX_NESTING, "variations inside one another");
    if (!lexer->game->fault_line && !ARRAY_PUSH(&lexer->opened, lexer->game->tokens.count))
        error_out_of_memory(fault(lexer));
    take(lexer, TOKEN_OPEN, lexer->window->next + 1, 0);
}

static void take_close(Lexer *lexer) {
    GameText *game = lexer->game;
    lexer->depth--;
    if (!game->fault_line && lexer->opened.count)
        game->tokens.items[lexer->opened.items[--lexer->opened.count]].value =
            (uint32_t)game->tokens.count;
    take(lexer, TOKEN_CLOSE, lexer->window->next + 1, 0);
}

// Takes what can stand only among the moves; false if the text is none of it.
static bool take_sign(Lexer *lexer) {
    const char *text = lexer->window->next;
    Mark mark = MARK_NONE;
    const char *end = scan_mark(text, &mark);
    if (end) {
        take(lexer, TOKEN_MARK, end, mark);
    } else if (*text == '(') {
        take_open(lexer);
    } else if (*text == ')' && lexer->depth) {
        take_close(lexer);
    } else if (*text == '+' || *text == '=' || (text[0] == '-' && text[1] == '+')) {
        take(lexer, TOKEN_COMMENT, text + strspn(text, "+-=/"), 0);
    } else if (strchr("-.,;", scan_peek(text)) || // such as the unknown moves of "1. - -"
               (lexer->in_sheet && *text == '"')) {
        skip_character(lexer->window);
    } else {
        return *text == '$' && take_nag(lexer);
    }
    return true;
}

// Raw mail spells a byte as "=E2", and wraps a line with "=".
static bool is_quoted_printable(const char *word, int length) {
    const char *sign = memchr(word, '=', (size_t)length);
    return sign && (sign[1] == '\n' || strspn(sign + 1, "0123456789ABCDEF") >= 2);
}

static void refuse_word(Lexer *lexer) {
    const char *text = lexer->window->next;
    int length = scan_quotable_length(text);
    if (*text == ')' || *text == '}')
        error_set(fault(lexer), ERROR_INPUT, "this %c closes no %s", *text,
                  *text == ')' ? "variation" : "comment (comments cannot be nested)");
    else
        error_set(fault(lexer), ERROR_INPUT, "\"%.*s\" is not a move (%s)", length, text,
                  is_quoted_printable(text, length)
                      ? "this looks like raw mail; copy the game from the message as it is shown"
                      : "a remark belongs in { }");
    lexer->in_body = true;
    lexer->paragraph = false;
    window_advance(lexer->window, text + length);
}

// These two return false where the game ends.
static bool take_number(Lexer *lexer, int number, const char *end) {
    bool of_reply = end[-2] == '.';
    if (number == 1 && lexer->paragraph && lexer->moves > 1 && !lexer->depth && !of_reply)
        return false;
    if (number && !lexer->depth)
        lexer->ply = 2 * (size_t)(number - 1) + of_reply;
    lexer->game->line = lexer->game->line ? lexer->game->line : lexer->line;
    lexer->in_body = true;
    lexer->paragraph = false;
    window_advance(lexer->window, end - (lexer->depth && end[-1] == ')'));
    return true;
}

static bool take_word(Lexer *lexer, bool line_start) {
    const char *text = lexer->window->next;
    bool started = lexer->tags || lexer->in_body || (*text == '(' && numbered_move(text + 1));
    if (line_start && !lexer->depth && starts_signature(text)) {
        if (lexer->moves)
            return false;
        lexer->signed_off = true;
    }
    if (!started && !starts_bare_fen(text) && looks_like_prose(lexer, text)) {
        skip_prose(lexer, NULL);
        return true;
    }
    int number = 0;
    WrittenMove move;
    const char *end = scan_result(text, &number);
    if (end)
        return take_ending(lexer, end);
    if ((end = scan_move(text, &move))) {
        take_move(lexer, end);
    } else if (*text == '*') {
        if (!(lexer->starred = scan_move(text + 1, &move)))
            return take_ending(lexer, text + 1);
        skip_character(lexer->window);
    } else if ((end = scan_move_number(text, &number)) &&
               (started || number == 1 || numbered_move(text))) {
        return take_number(lexer, number, end);
    } else if (line_start && (end = scan_row_number(text, &number)) && (started || number == 1)) {
        lexer->in_sheet = true;
        return take_number(lexer, number, end);
    } else if (line_start && starts_bare_fen(text)) {
        return take_bare_fen(lexer);
    } else if ((*text == '/' && take_setup(lexer)) || (started && take_sign(lexer))) {
        return true;
    } else if (!started) {
        skip_prose(lexer, NULL);
    } else if (starts_paragraph_of_prose(lexer)) {
        return take_paragraphs_of_prose(lexer);
    } else if (lexer->moves && (end = scan_closing_words(text))) {
        take(lexer, TOKEN_COMMENT, end, 0);
    } else {
        refuse_word(lexer);
    }
    return true;
}

bool game_text_read(Window *window, GameText *game) {
    text_truncate(&game->text, 0);
    game->tokens.count = game->line = game->fault_line = 0;
    game->ignored = (Ignored){0};
    game->too_large = false;
    Lexer lexer = {.window = window, .game = game, .line_start = true};
    for (bool more = true; more;) {
        skip_spaces(&lexer);
        bool line_start = lexer.line_start;
        lexer.line_start = false;
        if (*window->next == '{')
            take_comment(&lexer);
        else if (is_at_tag(&lexer, line_start))
            more = take_tag(&lexer);
        else
            more = *window->next && take_word(&lexer, line_start);
    }
    text_free(&lexer.field);
    free(lexer.opened.items);
    return lexer.tags || lexer.in_body || game->fault_line;
}
