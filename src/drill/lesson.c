#include "drill/lesson.h"

#include "base/number.h"
#include "coach/terms/explain.h"

enum { LEAD_IN = 4 }; // plies played before the first question, so that it has a context

// Later terms only say where a man stands, and would fit many moves.
#define ASKABLE_TERMS (term_set(TERM_LINES_OF_DEFENCE) - 1)

static const LoggedCard *logged_card(const Lesson *lesson, const DeckQuery *query, Card card) {
    return deck_find_card(query, &lesson->line, card_key(card).text);
}

static bool is_wanted(const Lesson *lesson, const DeckQuery *query, Card card) {
    const LoggedCard *logged = logged_card(lesson, query, card);
    // A trap that verification has just found takes the place of the cards that were wanted.
    if (!logged)
        return card.kind == CARD_AVOID || (card.kind == CARD_MOVE && lesson->is_new);
    return !lesson->is_new && card_urgency(query, logged) != NOT_WANTED;
}

// Covers the cards that are wanted. A new line is shown to its end.
static void choose_stretch(Lesson *lesson, const DeckQuery *query) {
    const DrillLine *line = &lesson->line;
    lesson->first = line->count;
    lesson->end = 0;
    for (int step = 0; step < line->count; step++) {
        Card card;
        if ((drill_line_move_card(line, step, &card) && is_wanted(lesson, query, card)) ||
            is_wanted(lesson, query, drill_line_card(line, step, CARD_TERM))) {
            lesson->first = min_int(lesson->first, step);
            lesson->end = lesson->is_new ? line->count : step + 1;
        }
    }
}

static void offer_choices(LessonStep *step, Position position) {
    Random random = {position_hash(position)};
    Terms taken = step->terms;
    step->term = (Term)__builtin_ctzll(step->terms);
    for (int i = 0; i < TERM_CHOICES; i++) {
        // Terms of placing are never the answer, but are there if the move has too many others.
        int range =
            __builtin_popcountll(ASKABLE_TERMS & ~taken) ? TERM_LINES_OF_DEFENCE : FIRST_CAUSE_TERM;
        do
            step->choices[i] = (Term)random_below(&random, range);
        while (terms_have(taken, step->choices[i]));
        taken |= term_set(step->choices[i]);
    }
    step->choices[random_below(&random, TERM_CHOICES)] = step->term;
    step->asks_term = true;
}

// Asks the names that are wanted again, and in a new line the most telling one.
static void name_ideas(Lesson *lesson, const DeckQuery *query) {
    const DrillLine *line = &lesson->line;
    Move moves[MAX_DRILL_PLIES];
    for (int i = 0; i < line->count; i++)
        moves[i] = lesson->steps[i].move;
    int telling = -1;
    for (int i = lesson->first; i < lesson->end; i++) {
        LessonStep *step = &lesson->steps[i];
        step->terms = explain_move(line->rules, line->steps[0].position, moves, line->count, i);
        Card card = drill_line_card(line, i, CARD_TERM);
        if (!(step->terms & ASKABLE_TERMS) || i == line->trap)
            continue;
        if (is_wanted(lesson, query, card))
            offer_choices(step, card.position);
        else if (!logged_card(lesson, query, card) &&
                 (telling < 0 ||
                  __builtin_ctzll(step->terms) < __builtin_ctzll(lesson->steps[telling].terms)))
            telling = i;
    }
    if (telling >= 0 && lesson->is_new && !line->source.puzzle)
        offer_choices(&lesson->steps[telling], line->steps[telling].position);
}

bool lesson_prepare(Lesson *lesson, const DeckQuery *query, RepertoireLine source,
                    const Verifier *verifier) {
    DrillLine *line = &lesson->line;
    drill_line_read(line, source, query->log);
    lesson->is_new = source.urgency == WANTED_NEW;
    choose_stretch(lesson, query);

    if (lesson->end && lesson->end < line->count && line->source.rank != RANK_LOSING) {
        line->count = lesson->end;
        line->trap = NO_TRAP;
    }
    verify_line(verifier, line, lesson->first);
    choose_stretch(lesson, query);
    if (!lesson->end)
        return false;

    for (int i = 0; i < line->count; i++) {
        Card card;
        bool asks = i >= lesson->first && drill_line_move_card(line, i, &card) &&
                    (lesson->is_new || i == line->trap || logged_card(lesson, query, card));
        lesson->steps[i] = (LessonStep){
            .move = i == line->trap ? line->escape : line->steps[i].move, .asks_move = asks};
    }
    lesson->first = line->source.puzzle ? lesson->first : max_int(lesson->first - LEAD_IN, 0);
    name_ideas(lesson, query);
    for (int i = lesson->first; i < lesson->end; i++)
        if (lesson->steps[i].asks_move || lesson->steps[i].asks_term)
            return true;
    return false;
}
