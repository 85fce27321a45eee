#include "coach/terms/term.h"
#include "requests/drill_options.h"

typedef enum { ANSWER_RIGHT, ANSWER_SOUND, ANSWER_WRONG } DrillAnswer;

static bool check(Request *request, Card card, DrillAnswer *answer, Error *error) {
    const char *expected = request_text(request, "expected"),
               *given = request_text(request, "given");
    if (card.kind == CARD_TERM) {
        Term wanted = TERM_COUNT, named = TERM_COUNT;
        bool read = term_find(expected, &wanted, error) && term_find(given, &named, error);
        *answer = named == wanted ? ANSWER_RIGHT : ANSWER_WRONG;
        return read;
    }
    Move wanted, played;
    Verifier verifier;
    if (!move_parse(card.rules, card.position, expected, notation_of(card.rules), &wanted, error) ||
        !move_parse(card.rules, card.position, given, notation_of(card.rules), &played, error))
        return false;
    if (move_equal(played, wanted))
        return true;
    *answer = ANSWER_WRONG;
    if (request_flag(request, "only"))
        return true;
    if (!request_verifier(request, card.rules, &verifier, error))
        return false;
    *answer = verify_answer(&verifier, card, wanted, played) ? ANSWER_SOUND : ANSWER_WRONG;
    return !progress_cancelled(&request->progress) ||
           error_set(error, ERROR_CANCELLED, "the drill was cancelled");
}

static bool run(Request *request, Error *error) {
    static const char *const outcomes[] = {"right", "sound", "wrong"};
    const char *key = request_text(request, "card");
    Card card;
    DrillAnswer answer = ANSWER_RIGHT;
    if (!card_parse(key, &card, error) || !check(request, card, &answer, error))
        return false;
    bool replay = answer == ANSWER_SOUND && request_flag(request, "cook");
    bool recalled = answer != ANSWER_WRONG && !request_flag(request, "hint");
    CardRating rating = !recalled ? RATING_AGAIN : replay ? RATING_HARD : RATING_GOOD;
    Text review = {0}, *out = &request->out;
    text_format(&review, "%lld %d %s", (long long)request_now(request), (int)rating, key);
    json_begin_object(out, NULL);
    json_string(out, "outcome", outcomes[answer]);
    json_bool(out, "replay", replay);
    json_take_text(out, "review", &review);
    json_end_object(out);
    return request_end_line(request, error);
}

static const Option options[] = {
    {"card", OPT_TEXT("KEY"), "the card that was asked", .required = true},
    {"expected", OPT_TEXT("TEXT"), "the lesson's move or term", .required = true},
    {"given", OPT_TEXT("TEXT"), "the pupil's", .required = true},
    {"hint", OPT_FLAG, "a hint was taken, so the card counts as forgotten"},
    {"cook", OPT_FLAG, "the card is part of a cook"},
    {"only", OPT_FLAG, "no other move than the lesson's may pass"},
    {0}};

const Verb verb_drill_answer = {
    .name = "drill answer",
    .summary = "Judge a pupil's answer, and give the line to add to the review log",
    .example = "spearhit drill answer --card \"move pool B:W30:B4\" --expected 4-8 --given 4-8",
    .flags = VERB_INTERACTIVE | VERB_UNLISTED,
    .options = OPTIONS(options, drill_options),
    .answer = "{outcome: 'right' | 'sound' | 'wrong', replay: bool, "
              "review: string (a line for the log)}",
    .run = run};
