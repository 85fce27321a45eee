// A position in loose text: a FEN, or lists such as "White: 5, 17, K25. Black: men 15, 21."
#include "notation/loose/words.h"

#include <string.h>

#define KING "k king д дамка d dama dame dam"
#define KINGS "kings дамки damas dames dammen"
#define MEN "man men piece pieces single singles checker* прост* шашк* pedra* peça* pion* schij*"
#define LINKS "on at and has have a an the are is with plus squares на и em e en op et"

enum { MAX_POSITION_BYTES = 600 };

bool scan_side(const char *at, Side *side) {
    *side =
        word_is_among(
            at,
            "w white whites б бел белые белых белыми branca* blanca* blancs wit weiß weiss bianco")
            ? WHITE
            : BLACK;
    return *side == WHITE ||
           word_is_among(at,
                         "b black blacks red ч черн* чёрн* preta* negra* noirs zwart schwarz nero");
}

static const char *scan_fen(const char *at) {
    const char *list = strchr("WB", *at) && *at ? scan_words(scan_blanks(at + 1), ":") : NULL;
    if (!list || !*(list = scan_blanks(list)) || !strchr("WB", *list) ||
        scan_letters(list) - list > 3)
        return NULL;
    const char *end = list;
    for (const char *next = end; next - at < MAX_POSITION_BYTES;) {
        char character = scan_character(&next);
        if (!is_key_character(character) && character != ',' && character != ':')
            break;
        if (character != ',' && character != ':')
            end = next;
        // Only a comma or a colon can have a space or a line end beside it.
        const char *after = loose_skip_spaces(next, &(int){0});
        bool goes_on =
            character == ':' || (character == ',' && !scan_move(after, &(WrittenMove){0}) &&
                                 scan_letters(after) - after < 3);
        next = goes_on || *after == ':' || *after == ',' ? after : next;
    }
    return memchr(list, ':', (size_t)(end - list)) ? end : NULL;
}

typedef struct {
    const char *end; // of its last square
    int squares;
    int kings;
    int kings_to_come; // after the word "king" one, and after "kings" all
} PieceList;

// Takes a square with its K, or a range. "4 men" is a count.
static const char *scan_piece(const char *at, bool after_comma, PieceList *list, Text *fen) {
    WrittenSquare square;
    const char *start = at, *end = scan_square(at, &square);
    if (!end && scan_letters(at) != at) {
        scan_character(&start);
        end = strchr("KkDd", *at) || !strncmp(at, "Д", 2) ? scan_square(start, &square) : NULL;
    }
    const char *last = end && after_comma ? scan_words(end, "-") : NULL;
    end = last && scan_square(last, &square) ? scan_square(last, &square) : end;
    if (!end || (!last && scan_move(start, &(WrittenMove){0}) && !is_space(*end)) ||
        (!after_comma && list->squares && loose_scan(at, true).kind == LEXEME_NUMBER &&
         *end == '.' && *at == '1' && end == at + 1))
        return NULL;
    const char *suffix = scan_blanks(end);
    if (!list->squares && word_is_among(suffix, MEN " king " KINGS))
        return end;
    bool bracketed =
        *suffix == '(' && word_is_among(suffix + 1, KING) && *scan_letters(suffix + 1) == ')';
    bool suffixed = bracketed || word_is_among(end, KING);
    bool king = start != at || suffixed || list->kings_to_come > 0;
    text_format(fen, "%s%s%.*s", list->squares++ ? "," : "", king ? "K" : "", (int)(end - start),
                start);
    list->kings += king;
    list->kings_to_come--;
    return list->end = bracketed  ? scan_letters(suffix + 1) + 1
                       : suffixed ? scan_letters(end)
                                  : end;
}

// A list runs to the end of its sentence or line, unless a word for a kind of piece carries it on.
static PieceList scan_list(const char *side, Text *fen) {
    PieceList list = {.end = side};
    bool after_comma = false, closed = false;
    for (const char *at = scan_letters(side), *end = at; end && end - side < MAX_POSITION_BYTES;
         at = end) {
        int line_ends;
        end = at = loose_skip_spaces(at, &line_ends);
        closed |= line_ends &&
                  (list.squares ? !after_comma : loose_scan(at, false).kind == LEXEME_NUMBER);
        const char *piece = closed ? NULL : scan_piece(at, after_comma, &list, fen);
        char sign = scan_character(&end);
        after_comma = sign == ',';
        if (piece) {
            end = piece;
        } else if (word_is_among(at, KING " " KINGS " " MEN) && !is_digit(*scan_letters(at))) {
            list.kings_to_come = word_is_among(at, KING)    ? 1
                                 : word_is_among(at, KINGS) ? SQUARE_COUNT
                                                            : 0;
            end = scan_letters(at);
            closed = false;
            after_comma = true;
        } else if (word_is_among(at, LINKS)) {
            end = scan_letters(at);
        } else if (sign == '(' && is_digit(*end) && end[strspn(end, "0123456789")] == ')') {
            end = list.end = strchr(end, ')') + 1;
        } else if (sign && strchr(",.;:-=*_()", sign)) {
            closed |= sign == '.' && list.squares;
            list.kings_to_come = sign == ';' ? 0 : list.kings_to_come;
        } else {
            end = NULL;
        }
    }
    return list;
}

// The start of the other side's list, which a few words such as "to play" may come before.
static const char *find_second_list(const char *at, Side wanted) {
    enum { MOST_WORDS = 10 };
    for (int i = 0; i < MOST_WORDS && *at && !is_digit(*at); i++) {
        Side side;
        if (scan_side(at, &side) && side == wanted &&
            scan_list(at, &(Text){.failed = true}).squares)
            return at;
        if (scan_letters(at) == at)
            scan_character(&at);
        else if (is_digit(*(at = scan_letters(at))))
            break;
        at = loose_skip_spaces(at, &(int){0});
    }
    return NULL;
}

// Whether squares are left in the sentence, which the list's words did not lead to.
static bool has_stray_square(const char *at) {
    for (const char *start = at; at - start < MAX_POSITION_BYTES && !strchr(".\n", *at);) {
        Lexeme word = loose_scan(at, false);
        if (word.kind == LEXEME_MOVE || word.kind == LEXEME_NUMBER || word_is_among(at, "in в em"))
            break;
        if (scan_square(at, &(WrittenSquare){0}))
            return true;
        at = scan_blanks(word.end);
    }
    return false;
}

// Whether the rest of the line says who is to play, as only a position's does.
static bool names_the_mover(const char *at) {
    for (const char *start = at; at - start < MAX_POSITION_BYTES && *at && *at != '\n'; at++)
        if (*at == ' ' && word_is_among(at + 1, "to") &&
            word_is_among(scan_blanks(at + 3), "play move"))
            return true;
    return false;
}

const char *scan_position(const char *at, Text *fen) {
    Text unused = {.failed = true};
    fen = fen ? fen : &unused;
    const char *end = scan_fen(at);
    Side side;
    if (end) {
        text_add_bytes(fen, at, (size_t)(end - at));
        return end;
    }
    if (!scan_side(at, &side) || scan_square(at, &(WrittenSquare){0}))
        return NULL;
    text_format(fen, "?:%c", side_name(side)[0]);
    PieceList first = scan_list(at, fen), second = {0};
    const char *other = first.squares ? find_second_list(first.end, side_other(side)) : NULL;
    text_format(fen, ":%c", side_name(side_other(side))[0]);
    if (other)
        second = scan_list(other, fen);
    if (!other || has_stray_square(second.end))
        text_truncate(fen, 0);
    // "White 2, Black 1" is a score.
    bool enough = first.squares + second.squares > 2 || (other && first.kings + second.kings) ||
                  (first.squares && *scan_letters(at) == ':' && names_the_mover(first.end));
    return !enough ? NULL : other ? second.end : first.end;
}
