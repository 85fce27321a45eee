#include "base/embedded.h"
#include "puzzles/collector.h"

#include "notation/note_text.h"
#include "puzzles/worksheet.h"
#include "requests/book_options.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"

#include <string.h>

extern const EmbeddedFolder embedded_puzzles;

enum { DEFAULT_NODES = 4000000, SHEET_COUNT = 9 };

enum { FROM_SET, FROM_BOOK, FROM_PLAY };

typedef struct {
    Request *request;
    PuzzleCollector collector;
    bool as_sheet;
    Worksheet sheet;
    RecordWriter writer;
} PuzzlesRequest;

static bool write_puzzle(void *context, Tree *tree, const PuzzleLabel *label, Error *error) {
    PuzzlesRequest *job = context;
    Request *request = job->request;
    if (job->writer.notation >= 0)
        tree_rename_squares(tree, (Notation)job->writer.notation);
    if (request->style.json) {
        puzzle_json(&request->out, tree, label);
        return request_end_line(request, error);
    }
    if (!job->as_sheet)
        return records_write(&job->writer, tree, error);
    worksheet_add(&job->sheet, &request->out, tree, label);
    return request_send(request, error);
}

static Engine *lend_engine(void *context, const Rules *rules, Error *error) {
    return request_engine(((PuzzlesRequest *)context)->request, rules, error);
}

static bool visit_game(void *context, Tree *tree, const Origin *origin, Error *error) {
    PuzzlesRequest *job = context;
    Request *request = job->request;
    if (!progress_report(&request->progress, "Looking for puzzles", (double)origin->bytes_read,
                         (double)request->input->size))
        return error_interrupted(error);
    if (collect_from_record(&job->collector, tree, origin->number, error))
        return true;
    if (error->kind != ERROR_INPUT)
        return false;
    error_prefix(error, "%s:%zu", request->input->name, origin->line);
    request_problem(request, error);
    return true;
}

static bool collect(PuzzlesRequest *job, int from, Error *error) {
    Request *request = job->request;
    const Rules *rules = request_rules(request, RULES_POOL);
    if (request->input)
        return records_read(request, visit_game, job, error);
    if (from == FROM_BOOK) {
        const Book *book = request_book(request, error);
        return book && collect_from_book(&job->collector, book, error);
    }
    if (from == FROM_PLAY)
        return collect_from_self_play(&job->collector, rules, request_int(request, "seed"),
                                      request_int(request, "games"), error);
    if (rules != RULES_POOL)
        request_note(request,
                     "the built-in puzzles are under pool rules; --from play makes some under %s",
                     rules->name);
    const EmbeddedFile *file = embedded_puzzles.files;
    Source source = source_from_span(&(Span){(const char *)file->bytes, file->size}, file->name);
    request->input = &source;
    bool done = records_read(request, visit_game, job, error);
    request->input = NULL;
    return done;
}

static bool read_filter(const Request *request, PuzzleFilter *filter, Error *error) {
    int goal = request_int(request, "goal");
    filter->by_goal = goal >= 0;
    filter->goal = goal >= 0 ? (Goal)goal : GOAL_WIN;
    const char *text;
    for (size_t i = 0; (text = request_text_at(request, "term", i)); i++) {
        Term term;
        if (!term_find(text, &term, error))
            return false;
        filter->terms |= term_set(term);
    }
    text = request_text(request, "grade");
    if (!text)
        return true;
    bool range = strlen(text) == 3 && text[1] == '-';
    int low = text[0] - '0', high = text[range ? 2 : 0] - '0';
    if ((!range && strlen(text) != 1) || low < EASIEST_GRADE || high > HARDEST_GRADE || low > high)
        return error_set(error, ERROR_USAGE,
                         "--grade is from %d to %d, or a range such as 2-4, not \"%.40s\"",
                         EASIEST_GRADE, HARDEST_GRADE, text);
    filter->grades = (2U << high) - (1U << low);
    return true;
}

static bool read_options(PuzzlesRequest *job, int from, Error *error) {
    Request *request = job->request;
    PuzzleCollector *collector = &job->collector;
    if (request->input && request_text(request, "from"))
        return error_set(error, ERROR_USAGE, "give a file or --from, not both");
    if (!read_filter(request, &collector->filter, error))
        return false;
    job->writer = records_begin(request);
    collector->limits = request_limits(request, 0);
    if (!collector->limits.nodes && !collector->limits.depth && collector->limits.seconds <= 0)
        collector->limits.nodes = DEFAULT_NODES;
    bool html = job->writer.output.format == FORMAT_HTML;
    job->as_sheet = !request->style.json && (html || !request_text(request, "to"));
    job->sheet = (Worksheet){html, request->style.colour, request->style.width, 0, {0}};
    collector->check = request_flag(request, "check");
    bool browsing = from == FROM_SET && !request->input && !collector->check;
    collector->most =
        request_int_or(request, "count", job->as_sheet && browsing ? SHEET_COUNT : INT32_MAX);
    collector->skip = request_int(request, "skip");
    return true;
}

// What was found before a stop is still written.
static bool run(Request *request, Error *error) {
    PuzzlesRequest job = {
        request,
        .collector = {.lend_engine = lend_engine, .on_puzzle = write_puzzle, .context = &job}};
    int from = request_int(request, "from");
    bool done = (read_options(&job, from, error) && collect(&job, from, error)) ||
                (error->kind == ERROR_CANCELLED && job.collector.count);
    request_report_damage(request);
    if (done && !job.collector.count)
        request_note(request, "no puzzle was found");
    if (done)
        worksheet_close(&job.sheet, &request->out);
    collector_free(&job.collector);
    text_free(&job.sheet.answers);
    return done && records_end(&job.writer, error);
}

static const Option options[] = {
    {"from", OPT_ONE_OF("set", "book", "play"), "the built-in set, the book or self-play",
     DEFAULT(FROM_SET)},
    {"term", OPT_LIST("TERM"), "only puzzles with this idea, such as stroke; may be repeated"},
    {"grade", OPT_TEXT("N"), "only this grade, from 1 to 5, or a range such as 2-4"},
    {"goal", OPT_CHOICE(goal_names), "only those with this goal"},
    {"count", OPT_INT(1, INT32_MAX),
     "the most to give (default: all, or 9 on a sheet from the set)"},
    {"skip", OPT_INT(0, INT32_MAX), "pass over this many first"},
    {"check", OPT_FLAG, "search ready-made puzzles again, and report any that fail"},
    {"games", OPT_INT(1, INT32_MAX / 2), "how many games of self-play", DEFAULT(20)},
    {"seed", OPT_INT(0, INT32_MAX / 2), "the number of the first of them", DEFAULT(1)},
    {0}};

const Verb verb_puzzles = {
    .name = "puzzles",
    .summary = "Give puzzles from the built-in set, or find them in games",
    .details = "A file may hold games to search, or puzzles saved with --to pdn. --to html is a "
               "sheet to print, with the answers on a page of their own. --time, --depth and "
               "--nodes are for the search that checks each puzzle.",
    .example = "spearhit puzzles --term stroke --grade 2-3 --count 18 --to html --out sheet.html",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_FILE_OPTIONAL | VERB_KEEPS_PARTIAL,
    .options =
        OPTIONS(options, record_input_options, record_output_options, search_options, book_options),
    .answer = "{rules: Rules, fen: Fen, goal: 'win' | 'save', grade: int, terms: [string], "
              "solution: [Move], trap: [Move], source: string?}",
    .run = run};
