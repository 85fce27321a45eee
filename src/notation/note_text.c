#include "notation/note_text.h"

#include "notation/scan.h"

#include <stdlib.h>
#include <string.h>

enum { MARKED = -1 }; // in place of a Notation

static bool is_word_part(char byte) {
    return is_letter(byte) || is_digit(byte);
}

// The square whose name `*text` starts with, which is then passed over; or NO_SQUARE.
static int take_square(const char **text, Notation notation) {
    const char *at = *text;
    if (!is_digit(at[0]) && !(is_letter(at[0]) && is_digit(at[1])))
        return NO_SQUARE;
    for (int square = 0; square < SQUARE_COUNT; square++) {
        SquareName name = square_name(square, notation);
        size_t length = strlen(name.text);
        if (strncmp(at, name.text, length) == 0 &&
            (!is_word_part(at[length]) || at[length] == 'x')) {
            *text += length;
            return square;
        }
    }
    return NO_SQUARE;
}

static bool ends_with(const char *start, const char *end, const char *words) {
    size_t length = strlen(words);
    return (size_t)(end - start) >= length && strncmp(end - length, words, length) == 0;
}

// Whether a move goes on from `square` at `text`. A score such as 3-2 is on no diagonal.
static bool starts_move(int square, const char *text, Notation notation) {
    char sign = *text++;
    int next = sign == '-' || sign == 'x' ? take_square(&text, notation) : NO_SQUARE;
    if (next == NO_SQUARE || sign == 'x')
        return next != NO_SQUARE;
    int rows = abs(square_row(next) - square_row(square));
    return rows && rows == abs(square_column(next) - square_column(square));
}

// Whether the words around a lone number make it a square, unlike "on 12 May" or "5 out of 7".
static bool is_called_square(const char *note, const char *at, const char *end) {
    static const char out_of[] = " out of ";
    if (ends_with(note, at, out_of))
        return at - note < (ptrdiff_t)sizeof out_of || !is_digit(*(at - sizeof out_of));
    if (ends_with(note, at, " on "))
        return !(end[0] == ' ' && end[1] >= 'A' && end[1] <= 'Z') &&
               !(end[0] && strchr("./", end[0]) && is_digit(end[1]));
    return ends_with(note, at, "quare ") || ends_with(note, at, "quares ");
}

// `last` is the end of the square before.
static bool goes_on_list(const char *last, const char *at) {
    static const char *const links[] = {", ", " and ", " or "};
    for (size_t i = 0; last && i < COUNT_OF(links); i++)
        if ((size_t)(at - last) == strlen(links[i]) && ends_with(last, at, links[i]))
            return true;
    return false;
}

static bool rewrite(Text *out, const char *note, Notation from, int to) {
    const char *last = NULL;
    bool in_move = false, after_move = false;
    for (const char *at = note; *at;) {
        const char *end = at;
        bool joined = in_move && at == last + 1;
        int square =
            joined || at == note || !is_word_part(at[-1]) ? take_square(&end, from) : NO_SQUARE;
        bool moves_on = square != NO_SQUARE && starts_move(square, end, from);
        if (square == NO_SQUARE ||
            !(from != NOTATION_NUMERIC || joined || moves_on ||
              (!after_move && goes_on_list(last, at)) || is_called_square(note, at, end))) {
            text_add_char(out, *at++);
            continue;
        }
        if (to == MARKED)
            text_format(out, "\xEF\xB7%c", 0x90 + square);
        else
            square_format(out, square, (Notation)to);
        in_move = moves_on;
        after_move = joined;
        at = last = end;
    }
    return last;
}

void note_format(Text *out, const char *note, Notation from, Notation to) {
    rewrite(out, note, from, (int)to);
}

bool note_mark_squares(Text *out, const char *note, Notation from) {
    return rewrite(out, note, from, MARKED);
}

static void rename_comment(Tree *tree, int node, CommentPlace place, Notation to, Text *words) {
    Node *owner = tree_node(tree, node);
    const char **comment = place == COMMENT_BEFORE ? &owner->before : &owner->after;
    text_truncate(words, 0);
    if (*comment && rewrite(words, *comment, tree->notation, (int)to)) {
        *comment = NULL;
        tree_add_comment(tree, node, place, text_string(words));
    }
}

static bool is_prose(const char *key) {
    const char *end = key + strlen(key);
    return ends_with(key, end, "note") || ends_with(key, end, "finding");
}

void tree_rename_squares(Tree *tree, Notation notation) {
    Text words = {0};
    for (int node = ROOT_NODE; node != NO_NODE && notation != tree->notation;
         node = tree_next(tree, node)) {
        rename_comment(tree, node, COMMENT_BEFORE, notation, &words);
        rename_comment(tree, node, COMMENT_AFTER, notation, &words);
        for (const Attribute *each = tree_node(tree, node)->attributes; each; each = each->next) {
            text_truncate(&words, 0);
            if (is_prose(each->key) && rewrite(&words, each->value, tree->notation, (int)notation))
                tree_set_attribute(tree, node, each->key, text_string(&words));
        }
    }
    tree->failed |= words.failed;
    tree->notation = notation;
    text_free(&words);
}
