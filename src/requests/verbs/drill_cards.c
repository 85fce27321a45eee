#include "requests/drill_options.h"

static bool write_card(Request *request, const LoggedCard *card, Error *error) {
    static const char *const phases[] = {"new", "learning", "review", "relearning"};
    Text key = {0}, state = {0};
    card_state_format(&state, card);
    text_add_bytes(&key, card->key.bytes, card->key.count);
    Text *out = &request->out;
    json_begin_object(out, NULL);
    json_take_text(out, "key", &key);
    json_string(out, "phase", phases[card->memory.phase]);
    json_number(out, "stability", card->memory.stability);
    json_number(out, "difficulty", card->memory.difficulty);
    json_integer(out, "due", card->memory.due);
    json_take_text(out, "state", &state);
    json_end_object(out);
    return request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    ReviewLog log;
    bool done = request_review_log(request, &log, error);
    for (size_t i = 0; done && i < log.cards.count; i++)
        done = write_card(request, &log.cards.items[i], error);
    review_log_free(&log);
    return done;
}

const Verb verb_drill_cards = {
    .name = "drill cards",
    .summary = "Show the schedule of each card in a review log",
    .example = "spearhit drill cards --log \"1700000000 3 move pool B:W30:B4\"",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(log_options),
    .answer = "{key: string, phase: 'new' | 'learning' | 'review' | 'relearning', "
              "stability: number, difficulty: number, due: int, "
              "state: string (a line for the log, which stands for these reviews)}",
    .run = run};
