#include "drill/lesson.h"

#include "base/json.h"
#include "notation/note_text.h"
#include "puzzles/puzzle.h"

static void add_move_card(Text *out, const Lesson *lesson, const DeckQuery *query, int at) {
    Card card;
    if (!lesson->steps[at].asks_move || !drill_line_move_card(&lesson->line, at, &card)) {
        json_null(out, "card");
        return;
    }
    CardKey key = card_key(card);
    CardState state = card_state(deck_find_card(query, &lesson->line, key.text), query->now);
    json_begin_object(out, "card");
    json_string(out, "key", key.text);
    json_string(out, "state", card_state_name(state));
    const RepertoireLine *source = &lesson->line.source;
    // A composed problem may be too deep for the search, which would then let any quiet move pass.
    bool key_move = source->trusted && source->puzzle && at == lesson->first;
    json_bool(out, "cook", (source->cook || key_move) && card.kind == CARD_MOVE);
    json_bool(out, "only", source->only_move);
    json_end_object(out);
}

static void add_term_card(Text *out, const Lesson *lesson, int at) {
    const LessonStep *step = &lesson->steps[at];
    if (!step->asks_term) {
        json_null(out, "term_card");
        return;
    }
    json_begin_object(out, "term_card");
    json_string(out, "key", card_key(drill_line_card(&lesson->line, at, CARD_TERM)).text);
    json_string(out, "answer", term_name(step->term));
    json_begin_list(out, "choices");
    for (int i = 0; i < TERM_CHOICES; i++)
        json_string(out, NULL, term_name(step->choices[i]));
    json_end_list(out);
    json_end_object(out);
}

static Notation notation_for(const DrillLine *line, const DeckQuery *query) {
    return query->notation < 0 ? notation_of(line->rules) : (Notation)query->notation;
}

static void add_note(Text *out, const DrillLine *line, int at, Notation notation) {
    const DrillStep *step = &line->steps[at];
    Text note = {0};
    if (at == line->trap)
        text_format(&note,
                    line->source.mistake ? "In the game you played %s."
                                         : "Here the line goes wrong with %s.",
                    move_short(line->rules, step->position, step->move, notation).text);
    else if (step->node->after)
        note_format(&note, step->node->after, line->source.line->chart->tree->notation, notation);
    if (note.length)
        json_take_text(out, "note", &note);
    else
        json_null(out, "note");
    text_free(&note);
}

// What is said once the lesson is done: why the trap fails, or the idea of the puzzle.
static void add_reason(Text *out, const Lesson *lesson, Notation notation) {
    const DrillLine *line = &lesson->line;
    const Tree *tree = line->source.line->chart->tree;
    bool trapped = line->trap != NO_TRAP && line->trap < lesson->end;
    const DrillStep *step = &line->steps[trapped ? line->trap : 0];
    Cause cause = {.term = TERM_COUNT};
    Text words = {0};
    if (trapped) {
        bool missed = !line->fault.allowed.kind && line->fault.missed.kind;
        cause = missed ? line->fault.missed : line->fault.allowed;
        text_format(
            &words, missed ? "%s is the move." : "%s is the mistake.",
            move_short(line->rules, step->position, missed ? line->escape : step->move, notation)
                .text);
        cause_format(&words, &cause,
                     &(Voice){line->rules, notation, (int)line->source.side,
                              tree_node(tree, step->node->parent)->ply});
    } else if (line->source.puzzle) {
        puzzle_answer_format(&words, tree, notation);
    } else {
        json_null(out, "reason");
        return;
    }
    json_begin_object(out, "reason");
    json_take_text(out, "text", &words);
    json_string(out, "fen", fen_of(step->position).text);
    line_json(out, "line", line->rules, step->position, cause.line.moves,
              (size_t)cause.line.length);
    json_string(out, "term", cause.kind ? term_name(cause.term) : NULL);
    sketch_json(out, "sketch", &cause.sketch);
    json_end_object(out);
}

static void add_step(Text *out, const Lesson *lesson, const DeckQuery *query, int at) {
    const DrillLine *line = &lesson->line;
    Position position = line->steps[at].position;
    json_begin_object(out, NULL);
    json_string(out, "fen", fen_of(position).text);
    json_string(out, "move", move_path(line->rules, position, lesson->steps[at].move).text);
    terms_json(out, "terms", lesson->steps[at].terms);
    add_note(out, line, at, notation_for(line, query));
    add_move_card(out, lesson, query, at);
    add_term_card(out, lesson, at);
    json_end_object(out);
}

static const char *kind_of(const RepertoireLine *source) {
    if (source->puzzle)
        return source->mistake || source->only_move ? "mistake" : "puzzle";
    if (source->rank == RANK_LOSING)
        return "avoid";
    return source->cook ? "cook" : "line";
}

void lesson_json(Text *out, const Lesson *lesson, const DeckQuery *query) {
    const DrillLine *line = &lesson->line;
    const RepertoireLine *source = &line->source;
    Text title = {0};
    text_add(&title, source->line->chart->name);
    if (!source->puzzle)
        text_format(&title, ", %s", source->line->name);
    json_begin_object(out, NULL);
    json_take_text(out, "title", &title);
    json_string(out, "rules", line->rules->name);
    json_string(out, "fen", fen_of(line->steps[lesson->first].position).text);
    json_string(out, "side", side_key(source->side));
    json_string(out, "kind", kind_of(source));
    json_bool(out, "watch", lesson->is_new && !source->puzzle && source->rank != RANK_LOSING);
    add_reason(out, lesson, notation_for(line, query));
    json_begin_list(out, "steps");
    for (int at = lesson->first; at < lesson->end; at++)
        add_step(out, lesson, query, at);
    json_end_list(out);
    json_end_object(out);
}
