#include "requests/drill_options.h"

#include "base/clock.h"
#include "requests/search_options.h"

const Option log_options[] = {
    {"log", OPT_TEXT("TEXT"),
     "reviews from `drill answer` and states from `drill cards`, one a line"},
    {0}};

const Option drill_options[] = {
    {"now", OPT_SECONDS(0, LATEST_REVIEW_TIME), "seconds since 1970 (default: the clock)"},
    {"nodes", OPT_INT(1, 100000000), "for a first look at each move", DEFAULT(80000)},
    {0}};

int64_t request_now(const Request *request) {
    return (int64_t)(request_text(request, "now") ? request_real(request, "now")
                                                  : clock_calendar_seconds());
}

bool request_review_log(Request *request, ReviewLog *log, Error *error) {
    const char *text = request_text(request, "log");
    if (!review_log_read(log, text ? text : "", error))
        return false;
    if (log->skipped)
        request_note(request, "lines of the review log that could not be read: %zu", log->skipped);
    return true;
}

bool request_verifier(Request *request, const Rules *rules, Verifier *verifier, Error *error) {
    Engine *const *engines = request_engines(request, rules, 1, error);
    if (!engines)
        return false;
    engine_clear(engines[0]);
    *verifier = (Verifier){
        engines[0], {.nodes = request_count(request, "nodes"), .progress = &request->progress}};
    return true;
}
