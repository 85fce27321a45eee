// The opening book as text: a line of settings, then a line for each position.
#include "engine/opening_entries.h"

#include "base/number.h"
#include "base/version.h"
#include "engine/score.h"
#include "notation/fen.h"
#include "notation/move_text.h"

#include <inttypes.h>
#include <string.h>

static const char text_name[] = "spearhit-openings";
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
static const Rules *read_header(const char **text, const char *form, OpeningSettings *settings,
                                Error *error) {
    int64_t version, nodes, margin, ply_cost;
    OpeningWord format = take_word(text);
    if (!string_equal_folded(format.text, form) || !take_number(text, "", 1, INT64_MAX, &version)) {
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

bool opening_header_suits(const char *text, const Rules *rules) {
    const char *rest = text;
    const Rules *grown_for = read_header(&text, take_word(&rest).text, &(OpeningSettings){0}, NULL);
    return grown_for && rules_have_same_moves(grown_for, rules);
}

OpeningBook *opening_book_begin(const char *text, const char *form, const Rules *rules,
                                const Rules **grown_for, Error *error) {
    OpeningSettings settings;
    *grown_for = read_header(&text, form, &settings, error);
    if (*grown_for && rules_have_same_moves(*grown_for, rules))
        return opening_book_create(rules, settings, error);
    if (*grown_for)
        error_set(error, ERROR_INPUT, "the book is for %s, not %s", (*grown_for)->name,
                  rules->name);
    return NULL;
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

static bool read_entry(const char **text, OpeningBook *book, const Rules *grown_for, Error *error) {
    OpeningWord fen = take_word(text);
    if (!fen.text[0])
        return true;
    Position position;
    OpeningMoves moves = {0};
    return fen_parse(fen.text, &position, error) &&
           read_moves(text, book->rules, position, &moves, error) &&
           opening_book_add_read(book, grown_for, position, &moves, error);
}

OpeningBook *opening_book_parse(const char *text, const char *name, const Rules *rules,
                                Error *error) {
    const Rules *grown_for;
    OpeningBook *book = opening_book_begin(text, text_name, rules, &grown_for, error);
    if (!book) {
        error_prefix(error, "%s:1", name);
        return NULL;
    }
    for (size_t line = 2; (text = strchr(text, '\n')); line++) {
        text++;
        if (!read_entry(&text, book, grown_for, error)) {
            error_prefix(error, "%s:%zu", name, line);
            opening_book_destroy(book);
            return NULL;
        }
    }
    opening_book_back_up(book);
    return book;
}

void opening_header_format(const OpeningBook *book, const char *form, Text *out) {
    const OpeningSettings *settings = &book->settings;
    text_format(out, "%s %d %s nodes=%" PRIu64 " margin=%d ply-cost=%d\n", form, FORMAT_VERSION,
                book->rules->name, settings->nodes, settings->margin, settings->ply_cost);
}

void opening_book_format(const OpeningBook *book, Text *out) {
    opening_header_format(book, text_name, out);
    for (size_t i = 0; i < book->entries.count; i++) {
        const OpeningEntry *entry = &book->entries.items[i];
        text_add(out, fen_of(entry->position).text);
        for (int j = 0; j < entry->count; j++) {
            const OpeningBranch *branch = &opening_branches(book, entry)[j];
            if (!branch->bounded)
                text_format(out, " %s %d",
                            move_path(book->rules, entry->position, branch->move).text,
                            branch->searched);
        }
        text_add_char(out, '\n');
    }
}
