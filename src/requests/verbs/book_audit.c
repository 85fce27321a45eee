#include "book/audit.h"
#include "book/describe.h"
#include "requests/book_options.h"
#include "requests/game_options.h"

#include <stdlib.h>

static bool write_result(void *context, const AuditJob *job, Error *error) {
    Request *request = context;
    Text *out = &request->out;
    if (request->style.json) {
        json_begin_object(out, NULL);
        json_string(out, "chart", job->line->chart->name);
        json_string(out, "variation", job->line->name);
        json_string(out, "verdict", job->line->row->verdict);
        json_string(out, "checked", job->star == NO_NODE ? "verdict" : "star");
        audit_json(out, job->line, job->star, job->audit);
        json_end_object(out);
    } else {
        text_format(out, "%s %s: ", job->line->chart->name, job->line->name);
        audit_format(out, job->line, job->star, job->audit);
    }
    return request_end_line(request, error);
}

static bool report(Request *request, Error *error) {
    if (request->style.json || request_text(request, "book") || request_text(request, "book-text"))
        return error_set(error, ERROR_USAGE,
                         "--report is Markdown about the built-in book; for JSON use `book lines`");
    const Book *book = request_book(request, error);
    if (book)
        audit_report(&request->out, book);
    return book;
}

static bool run(Request *request, Error *error) {
    if (request_flag(request, "report"))
        return report(request, error);
    const Book *book = request_book(request, error);
    const char *name = book ? request_line_name(request, book, error) : NULL;
    EnginePool pool = {0};
    AuditRun audit = {&pool, request_text(request, "save"), write_result, .context = request};
    bool done = name && request_engine_pool(request, book, &pool, error) &&
                audit_list_jobs(book, name, &audit.jobs, error) && audit_run(&audit, error);
    if (done && !audit.jobs.count)
        request_note(request, "no verdict or star is left to check");
    engine_pool_close(&pool);
    free(audit.jobs.items);
    return done;
}

static const Option options[] = {
    LINE_NAME_OPTION,
    BOOK_NODES_OPTION(2000000),
    {"save", OPT_PATH, "keep the results here, and go on from those that it holds"},
    {"report", OPT_FLAG, "search nothing: print the audit that is built in", .sets_format = true},
    {0}};

const Verb verb_book_audit = {
    .name = "book audit",
    .summary = "Check the book's verdicts and stars with the tables and a deep search",
    .details = "Each is proved or refuted where that is exact, and otherwise supported, doubted or "
               "open. The whole book takes some minutes; `book lines` shows the results that are "
               "built in.",
    .example = "spearhit book audit \"Belly Move V1\"",
    .operand = "name",
    .flags = VERB_LOCAL,
    .options = OPTIONS(options, engine_pool_options, book_options, rules_options),
    .answer = "{chart: string, variation: string, verdict: string (as printed), "
              "checked: 'verdict' | 'star', audit: AuditStatus, finding: AuditFinding?}",
    .run = run};
