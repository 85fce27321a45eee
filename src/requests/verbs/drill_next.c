#include "drill/lesson.h"
#include "requests/book_options.h"
#include "requests/drill_options.h"
#include "requests/game_options.h"

#include <stdlib.h>

static void add_counts(Text *out, const Deck *deck) {
    int total = 0;
    json_begin_object(out, "counts");
    for (int state = 0; state < STATE_COUNT; state++) {
        json_integer(out, card_state_name((CardState)state), deck->states[state]);
        total += deck->states[state];
    }
    json_integer(out, "total", total);
    json_integer(out, "mistakes", deck->mistakes);
    json_end_object(out);
    json_integer_if(out, "next_due", deck->next_due, deck->next_due);
}

static bool add_first_lesson(Request *request, const DeckQuery *query, const Deck *deck,
                             Error *error) {
    Lesson lesson;
    for (size_t i = 0; i < deck->queue.count; i++) {
        RepertoireLine source = deck->queue.items[i];
        Verifier verifier;
        if (!request_verifier(request, source.line->chart->tree->rules, &verifier, error))
            return false;
        bool prepared = lesson_prepare(&lesson, query, source, &verifier);
        // A search that was cut short has verified nothing.
        if (progress_cancelled(&request->progress))
            return error_set(error, ERROR_CANCELLED, "the drill was cancelled");
        if (prepared) {
            lesson_json(&request->out, &lesson, query);
            break;
        }
    }
    return true;
}

static bool answer(Request *request, const Book *book, const ReviewLog *log, Error *error) {
    DeckQuery query = {book,
                       log,
                       .chart = request_text(request, "chart"),
                       .side = request_int_or(request, "side", EITHER_SIDE),
                       .notation = request_int_or(request, "notation", -1),
                       .now = request_now(request),
                       .mode = (DrillMode)request_int(request, "mode")};

    Deck deck;
    bool done = deck_build(&deck, &query, error);
    json_begin_object(&request->out, NULL);
    add_counts(&request->out, &deck);
    json_begin_list(&request->out, "lessons");
    done =
        done && (!request_int(request, "count") || add_first_lesson(request, &query, &deck, error));
    json_end_list(&request->out);
    json_end_object(&request->out);
    free(deck.queue.items);
    return done && request_end_line(request, error);
}

static void report_problem(void *request, const Error *problem) {
    request_problem(request, problem);
}

static bool run(Request *request, Error *error) {
    Book *own = NULL;
    if (request->input)
        own = book_open(request->input, NULL, (BookProblems){report_problem, request}, error);
    const Book *book = request->input ? own : request_book(request, error);
    ReviewLog log = {0};
    bool done =
        book && request_review_log(request, &log, error) && answer(request, book, &log, error);
    review_log_free(&log);
    book_close(own);
    return done;
}

static const Option options[] = {
    {"mode", OPT_ONE_OF("due", "mistakes", "ahead"),
     "the cards to ask, where new ones follow the due", DEFAULT(DRILL_DUE)},
    {"chart", OPT_TEXT("NAME"), "only this chart"},
    {"side", OPT_CHOICE(side_keys), "only this side's lessons"},
    {"notation", OPT_CHOICE(notation_names), "the square names in a lesson's sentences"},
    {"count", OPT_INT(0, 1), "1 for the next lesson; 0 for the counts alone", DEFAULT(1)},
    {0}};

const Verb verb_drill_next = {
    .name = "drill next",
    .summary = "Count the cards of the book, or of a file, and prepare the next lesson",
    .example = "spearhit drill next --chart Bristol --side white",
    .flags = VERB_INTERACTIVE | VERB_UNLISTED | VERB_READS_FILE | VERB_FILE_OPTIONAL,
    .options = OPTIONS(options, log_options, drill_options),
    .answer =
        "{counts: DeckCounts{new: int, due: int, learning: int, mastered: int, total: int, "
        "mistakes: int}, next_due: int?, lessons: [Lesson{title: string, rules: Rules, "
        "fen: Fen, side: Side, kind: 'line' | 'cook' | 'avoid' | 'puzzle' | 'mistake', watch: "
        "bool, "
        "reason: Reason{text: string, fen: Fen, line: [Move], term: string?, sketch: Sketch}?, "
        "steps: [LessonStep{fen: Fen, move: Move, terms: [string], note: string?, "
        "card: {key: string, state: 'new' | 'due' | 'learning' | 'mastered', cook: bool, only: "
        "bool}?, "
        "term_card: {key: string, answer: string, choices: [string]}?}]}]}",
    .run = run};
