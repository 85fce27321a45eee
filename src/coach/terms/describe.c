// Ideas in words and in JSON.
#include "coach/terms/detectors.h"

#include "base/array.h"
#include "base/json.h"
#include "base/wrap.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/squares_json.h"

void count_format(Text *out, int count) {
    static const char *const words[] = {"none", "one",   "two",   "three", "four", "five",
                                        "six",  "seven", "eight", "nine",  "ten"};
    if ((size_t)count < COUNT_OF(words))
        text_add(out, words[count]);
    else
        text_format(out, "%d", count);
}

static void squares_format(Text *out, Squares squares, Notation notation) {
    while (squares) {
        square_format(out, squares_pop(&squares), notation);
        if (squares)
            text_add(out, squares_count(squares) == 1 ? " and " : ", ");
    }
}

// "the man on 19", "the men on 21 and 22", "the king on 4".
static void pieces_format(Text *out, const Idea *idea, Notation notation) {
    static const char *const nouns[2][2] = {{"man", "men"}, {"king", "pieces"}};
    Position after = position_after(idea->position, idea->move);
    bool has_king = idea->squares & after.kings;
    text_format(out, "the %s on ", nouns[has_king][squares_count(idea->squares) > 1]);
    squares_format(out, idea->squares, notation);
}

// "pitches 19-15", or "plays 7-11" for a move that leaves an earlier attack standing.
static void opening_format(Text *out, const Rules *rules, const Idea *idea, Notation notation) {
    Position after = position_after(idea->position, idea->move);
    Squares offered = pieces_attacked_by(rules, after, after.turn) &
                      ~pieces_attacked_by(rules, idea->position, after.turn);
    text_format(out, "%s %s", offered ? "pitches" : "plays",
                move_short(rules, idea->position, idea->move, notation).text);
}

static const char *restraint_phrase(const Rules *rules, const Idea *idea) {
    if (idea->term == TERM_TIME_MOVE && idea->squares)
        return "%O is bound to jump, which gives %S time for %m";
    return has_safe_move(rules, position_after(idea->position, idea->move))
               ? "after %m, nearly every %O move loses a piece"
               : "after %m, every %O move loses a piece";
}

static void phrase_format(Text *out, const char *phrase, const Rules *rules, const Idea *idea,
                          Notation notation) {
    for (const char *at = phrase; *at; at++) {
        switch (*at == '%' ? *++at : '\0') {
        case 'S':
            text_add(out, side_name(idea->side));
            break;
        case 'O':
            text_add(out, side_name(side_other(idea->side)));
            break;
        case 'm':
            text_add(out, move_short(rules, idea->position, idea->move, notation).text);
            break;
        case 'P':
            opening_format(out, rules, idea, notation);
            break;
        case 'q':
            squares_format(out, idea->squares, notation);
            break;
        case 'p':
            pieces_format(out, idea, notation);
            break;
        case 'w':
            text_add(out, material_lead(idea->position, idea->side) < 0 ? "wins back" : "wins");
            break;
        case 'R':
            phrase_format(out, restraint_phrase(rules, idea), rules, idea, notation);
            break;
        case 'g':
            count_format(out, idea->gives);
            break;
        case 't':
            count_format(out, idea->takes);
            break;
        default:
            text_add_char(out, *at);
        }
    }
}

void idea_format(Text *out, const Rules *rules, const Idea *idea, Notation notation) {
    phrase_format(out, glossary[idea->term].phrase, rules, idea, notation);
}

void explanation_json(Text *out, const Explanation *explanation) {
    const Rules *rules = explanation->rules;
    Position start = explanation->start;
    Position final = position_after_line(start, explanation->moves, explanation->length);
    json_begin_object(out, NULL);
    json_string(out, "fen", fen_of(start).text);
    line_json(out, "line", rules, start, explanation->moves, (size_t)explanation->length);
    terms_json(out, "terms", explanation->terms);
    json_integer(out, "gives", explanation->gives);
    json_integer(out, "takes", explanation->takes);
    json_string(out, "final", fen_of(final).text);
    line_json(out, "sequel", rules, final, explanation->sequel, (size_t)explanation->sequel_length);
    const Idea *headline = explanation_headline(explanation, start.turn, INT32_MAX);
    Text phrase = {0};
    if (headline) {
        idea_format(&phrase, rules, headline, notation_of(rules));
        json_take_text(out, "headline", &phrase);
    } else {
        json_null(out, "headline");
    }
    json_begin_list(out, "ideas");
    for (int i = 0; i < explanation->count; i++) {
        const Idea *idea = &explanation->ideas[i];
        json_begin_object(out, NULL);
        json_string(out, "term", term_name(idea->term));
        json_string(out, "side", side_key(idea->side));
        json_integer_if(out, "ply", idea->ply != STANDING, idea->ply);
        json_integer(out, "length", idea->length);
        squares_json(out, "squares", idea->squares);
        idea_format(&phrase, rules, idea, notation_of(rules));
        json_take_text(out, "text", &phrase);
        json_end_object(out);
    }
    json_end_list(out);
    json_end_object(out);
}

static void play_format(Text *out, const Explanation *explanation, int ply) {
    const Rules *rules = explanation->rules;
    Position start = explanation->start;
    line_format(out, rules, start, explanation->moves, (size_t)explanation->length,
                notation_of(rules), ply);
    if (explanation->gives || explanation->takes)
        text_format(out, ": %s gives %d and takes %d", side_name(start.turn), explanation->gives,
                    explanation->takes);
    text_add(out, explanation->length ? ". " : "");
    if (explanation->sequel_length) {
        text_add(out, "Then comes ");
        line_format(out, rules, position_after_line(start, explanation->moves, explanation->length),
                    explanation->sequel, (size_t)explanation->sequel_length, notation_of(rules),
                    ply + explanation->length);
        text_add_char(out, '.');
    }
}

void explanation_report(Text *out, const Explanation *explanation, int ply, int width) {
    const Rules *rules = explanation->rules;
    Text words = {0};
    play_format(&words, explanation, ply);
    if (words.length)
        text_take_wrapped(out, &words, 0, width);
    text_free(&words);
    for (int i = 0; i < explanation->count; i++) {
        const Idea *idea = &explanation->ideas[i];
        bool first = i == 0 || idea[-1].ply != idea->ply;
        if (first && idea->ply == STANDING) {
            text_add(out, "\nOn the board\n");
        } else if (first) {
            text_add_char(out, '\n');
            line_format(out, rules, idea->position, &idea->move, 1, notation_of(rules),
                        ply + idea->ply);
            text_add_char(out, '\n');
        }
        text_add(out, "  ");
        idea_format(out, rules, idea, notation_of(rules));
        text_add_char(out, '\n');
    }
    if (explanation->count == 0)
        text_add(out, "No term fits.\n");
    if (explanation->count == MAX_IDEAS - 1)
        text_add(out, "\nThe list stops here; explain the rest of the line by itself.\n");
}
