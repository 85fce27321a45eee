// The opening book's file: a line of settings, then a line for each position.
#include "engine/opening_entries.h"

#include "base/embedded.h"
#include "base/number.h"
#include "base/version.h"
#include "engine/score.h"
#include "notation/fen.h"
#include "notation/move_text.h"

#include <inttypes.h>
#include <string.h>

extern const EmbeddedFolder embedded_openings;

enum { FORMAT_VERSION = 1, WORD_SIZE = FEN_SIZE };

typedef struct {
    char text[WORD_SIZE];
} OpeningWord;

// The next word of this line; empty at its end.
static OpeningWord take_word(const char **text) {
    OpeningWord word = {0};
    *text += strspn(*text, " \t\r");
    size_t length = strcspn(*text, " \t\r\n");
    memcpy(word.text, *text, length < WORD_SIZE ? length : WORD_SIZE - 1);
    *text += length;
    return word;
}

static bool take_number(const char **text, const char *label, int64_t low, int64_t high,
                        int64_t *number) {
    OpeningWord word = take_word(text);
    return strncmp(word.text, label, strlen(label)) == 0 &&
           number_parse_integer(word.text + strlen(label), number) && *number >= low &&
           *number <= high;
}

// Returns the rules that the book was grown for.
static const Rules *read_header(const char **text, OpeningSettings *settings, Error *error) {
    int64_t version, nodes, margin, ply_cost;
    OpeningWord format = take_word(text);
    if (!string_equal_folded(format.text, "spearhit-openings") ||
        !take_number(text, "", 1, INT64_MAX, &version)) {
        error_set(error, ERROR_INPUT, "this is not an opening book of version %d", FORMAT_VERSION);
        return NULL;
    }
    if (!version_check("opening book", version, FORMAT_VERSION, error))
        return NULL;
    OpeningWord name = take_word(text);
    const Rules *rules = rules_find(name.text, NULL);
    if (!rules || !take_number(text, "nodes=", 1, INT64_MAX, &nodes) ||
        !take_number(text, "margin=", 1, SCORE_EXACT, &margin) ||
        !take_number(text, "ply-cost=", 0, SCORE_EXACT, &ply_cost)) {
        error_set(error, ERROR_INPUT, "a rule set, nodes=, margin= and ply-cost= must follow");
        return NULL;
    }
    *settings = (OpeningSettings){(uint64_t)nodes, (int)margin, (int)ply_cost};
    return rules;
}

static bool read_moves(const char **text, const Rules *rules, Position position,
                       OpeningMoves *moves, Error *error) {
    for (OpeningWord word = take_word(text); word.text[0]; word = take_word(text)) {
        Move move;
        int64_t score;
        if (!move_parse(rules, position, word.text, NOTATION_NUMERIC, &move, error))
            return false;
        if (!take_number(text, "", -SCORE_WIN, SCORE_WIN, &score))
            return error_set(error, ERROR_INPUT, "a score must follow %s", word.text);
        if (moves->count == OPENING_MAX_MOVES)
            return error_set(error, ERROR_INPUT, "more than %d moves", OPENING_MAX_MOVES);
        moves->moves[moves->count++] = (OpeningMove){move, (int)score};
    }
    return moves->count || error_set(error, ERROR_INPUT, "moves must follow the position");
}

static bool read_entry(const char **text, OpeningBook *book, bool reversed, Error *error) {
    OpeningWord fen = take_word(text);
    if (!fen.text[0])
        return true;
    Position position;
    OpeningMoves moves = {0};
    if (!fen_parse(fen.text, &position, error) ||
        !read_moves(text, book->rules, position, &moves, error))
        return false;
    position = reversed ? position_reversed(position) : position;
    for (int i = 0; reversed && i < moves.count; i++)
        moves.moves[i].move = move_reversed(moves.moves[i].move);
    if (!opening_book_can_hold(book->rules, position) ||
        opening_book_find(book, position) != NO_ENTRY)
        return error_set(error, ERROR_INPUT, "the position has a king, or came before");
    return opening_book_add(book, position, &moves, error);
}

OpeningBook *opening_book_parse(const char *text, const char *name, const Rules *rules,
                                Error *error) {
    OpeningSettings settings;
    const Rules *grown_for = read_header(&text, &settings, error);
    if (!grown_for || !(rules_have_same_moves(grown_for, rules) ||
                        error_set(error, ERROR_INPUT, "the book is for %s, not %s", grown_for->name,
                                  rules->name))) {
        error_prefix(error, "%s:1", name);
        return NULL;
    }
    OpeningBook *book = opening_book_create(rules, settings, error);
    if (!book)
        return NULL;
    for (size_t line = 2; (text = strchr(text, '\n')); line++) {
        text++;
        if (!read_entry(&text, book, grown_for->first_mover != rules->first_mover, error)) {
            error_prefix(error, "%s:%zu", name, line);
            opening_book_destroy(book);
            return NULL;
        }
    }
    opening_book_back_up(book);
    return book;
}

OpeningBook *opening_book_builtin(const Rules *rules, Error *error) {
    for (size_t i = 0; i < embedded_openings.count; i++) {
        const EmbeddedFile *file = &embedded_openings.files[i];
        const char *header = (const char *)file->bytes;
        OpeningSettings settings;
        const Rules *grown_for = read_header(&header, &settings, NULL);
        if (grown_for && rules_have_same_moves(grown_for, rules))
            return opening_book_parse((const char *)file->bytes, file->name, rules, error);
    }
    return opening_book_create(rules, (OpeningSettings){0}, error);
}

void opening_book_format(const OpeningBook *book, Text *out) {
    const OpeningSettings *settings = &book->settings;
    text_format(out, "spearhit-openings %d %s nodes=%" PRIu64 " margin=%d ply-cost=%d\n",
                FORMAT_VERSION, book->rules->name, settings->nodes, settings->margin,
                settings->ply_cost);
    for (size_t i = 0; i < book->entries.count; i++) {
        const OpeningEntry *entry = &book->entries.items[i];
        text_add(out, fen_of(entry->position).text);
        for (int j = 0; j < entry->count; j++) {
            const OpeningBranch *branch = &entry->branches[j];
            if (!branch->bounded)
                text_format(out, " %s %d",
                            move_path(book->rules, entry->position, branch->move).text,
                            branch->searched);
        }
        text_add_char(out, '\n');
    }
}
