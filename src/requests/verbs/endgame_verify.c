#include "base/clock.h"
#include "base/threads.h"
#include "endgame/verify.h"
#include "notation/fen.h"
#include "requests/game_options.h"
#include "requests/tables_options.h"

#include <inttypes.h>

static void pass_fault(void *request, const Error *fault, const Position *position) {
    Error problem = *fault;
    if (position)
        error_set(&problem, fault->kind, "%s; the first is %s", fault->message,
                  fen_of(*position).text);
    request_problem(request, &problem);
}

static void write_report(Request *request, const VerifyReport *report, double seconds) {
    Text *out = &request->out;
    if (request->style.json) {
        json_begin_object(out, NULL);
        json_integer(out, "positions", (int64_t)report->positions);
        json_integer(out, "errors", (int64_t)report->errors);
        json_integer(out, "classes", report->classes);
        json_integer(out, "skipped_classes", report->skipped);
        json_number(out, "seconds", seconds);
        json_end_object(out);
        return;
    }
    text_format(out, "Checked %" PRIu64 " positions in %d classes in %.1f s: %" PRIu64 " error%s.",
                report->positions, report->classes, seconds, report->errors,
                report->errors == 1 ? "" : "s");
    if (report->skipped > 0)
        text_format(out, " %d more rest on an unsound or missing file, and were not checked.",
                    report->skipped);
}

static bool run(Request *request, Error *error) {
    const Rules *rules = request_rules(request, RULES_POOL);
    VerifyOptions options = {.tables = request_tables_options(request, rules),
                             .on_fault = pass_fault,
                             .fault_context = request,
                             .thorough = request_flag(request, "thorough")};
    options.tables.threads = request_int(request, "threads");
    if (!request_built_tables(request, rules, &options.pieces, error))
        return false;
    VerifyReport report;
    double start = clock_seconds();
    if (!tables_verify(&options, &report, error))
        return false;
    if (report.classes == 0 && report.errors == 0)
        return error_set(
            error, ERROR_INPUT,
            "there are no table files to check, since SPEARHIT_HOME cannot be written");
    write_report(request, &report, clock_seconds() - start);
    return request_end_line(request, error);
}

static const Option options[] = {
    {"pieces", OPT_INT(2, TABLES_MAX_PIECES),
     "check the tables of up to N pieces; all that are held by default"},
    {"thorough", OPT_FLAG,
     "above five pieces, play every position's moves one at a time, and not only a sample's; ten "
     "times as slow"},
    {"threads", OPT_INT(1, MAX_THREADS), "how many threads to use; every core by default"},
    {0}};

const Verb verb_endgame_verify = {
    .name = "endgame verify",
    .summary = "Check the endgame tables",
    .details = "Checks every block's checksum, then that each value is the best of its position's "
               "moves, with distances that fall by one a ply.",
    .example = "spearhit endgame verify --pieces 4",
    .flags = VERB_LOCAL,
    .options = OPTIONS(options, rules_options),
    .answer = "{positions: int, errors: int, classes: int, skipped_classes: int, "
              "seconds: number}",
    .run = run};
