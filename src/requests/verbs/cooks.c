#include "base/wrap.h"
#include "cooks/describe.h"

#include "notation/move_text.h"
#include "requests/book_options.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"

#include <stdlib.h>

enum { DEFAULT_NODES = 800000 };

typedef struct {
    Request *request;
    Game game;
    CookStyle style;
    RecordWriter writer;
    bool as_record;
    CookFinder finder;
} CooksRequest;

static bool read_against(CooksRequest *job, Error *error) {
    const char *text = request_text(job->request, "against");
    Game *game = &job->game;
    size_t before = game->history.count;
    if (!text)
        return true;
    if (!line_play(game, text, job->style.notation, error))
        return error_prefix(error, "--against");
    size_t count = game->history.count - before;
    if (count < 1 || count > 2 * (size_t)MAX_COOK_MOVES)
        return error_set(error, ERROR_USAGE, "--against takes from 1 to %d plies, not %zu",
                         2 * MAX_COOK_MOVES, count);
    job->finder.against.length = (int)count;
    for (; count-- > 0; game_undo(game))
        job->finder.against.moves[count] = game->history.items[before + count].move;
    return true;
}

static bool read_options(CooksRequest *job, Error *error) {
    Request *request = job->request;
    CookFinder *finder = &job->finder;
    AnalysisSettings search = {.game = &job->game,
                               .level = request_int(request, "level"),
                               .limits = request_limits(request, 0),
                               .threads = request_threads(request)};
    if (request_flag(request, "danger") &&
        (request_text(request, "against") || request_text(request, "to")))
        return error_set(error, ERROR_USAGE, "--danger does not go with --against or --to");
    finder->beam.length = request_int(request, "length");
    finder->beam.width = request_int(request, "width");
    finder->count = request_int(request, "count");
    job->writer = records_begin(request);
    if (!(search.engines = request_engines(request, job->game.rules, search.threads, error)))
        return false;
    if (!search.limits.nodes && !search.limits.depth && search.limits.seconds <= 0)
        search.limits.nodes = DEFAULT_NODES;
    search.quick_limits = limits_for_quick_analysis(&search.limits);
    cache_start(&finder->cache, &search);
    job->as_record = request_text(request, "to") && !request->style.json;
    job->style = (CookStyle){&job->game, request_book(request, error),
                             job->writer.notation >= 0 ? (Notation)job->writer.notation
                                                       : notation_of(job->game.rules),
                             request->style.width, search.level};
    finder->beam.avoid = request_flag(request, "new") ? job->style.book : NULL;
    return job->style.book && read_against(job, error);
}

// A statement goes with the answer for a person, and beside JSON or a record.
static void say(CooksRequest *job, void (*format)(Text *, const CookStyle *, const CookFinder *)) {
    Text words = {0};
    format(&words, &job->style, &job->finder);
    if (words.length && (job->request->style.json || job->as_record))
        request_note(job->request, "%s", text_string(&words));
    else if (words.length)
        text_take_wrapped(&job->request->out, &words, 0, job->style.width);
    text_free(&words);
}

// `number` is 0 for the defence.
static bool write_cook(CooksRequest *job, const Cook *cook, int number, Error *error) {
    Text *out = &job->request->out;
    if (!job->request->style.json) {
        text_add(out, number && out->length ? "\n" : "");
        cook_report(out, &job->style, cook, number);
        return true;
    }
    json_begin_object(out, NULL);
    json_string(out, "kind", !number ? "defence" : cook->start ? "counter-cook" : "cook");
    cook_json(out, &job->style, cook);
    json_end_object(out);
    return request_end_line(job->request, error);
}

static bool streams(const Request *request) {
    return request->style.json && request_flag(request, "stream");
}

static bool announce(void *context, const Cook *cook, bool is_best, Error *error) {
    CooksRequest *job = context;
    if (cook == &job->finder.defence) {
        say(job, defence_mend_format);
        return job->as_record || write_cook(job, cook, 0, error);
    }
    if (streams(job->request))
        return write_cook(job, cook, 1, error);
    if (is_best && (job->request->style.terminal || request_flag(job->request, "stream"))) {
        Text line = {0};
        cook_line_format(&line, &job->style, cook, false);
        request_note(job->request, "best so far, %d in 100: %s", percent_of(cook->catch_chance),
                     text_string(&line));
        text_free(&line);
    }
    return true;
}

// What was found before a stop is still written.
static bool find(CooksRequest *job, Error *error) {
    CookFinder *finder = &job->finder;
    finder->on_cook = announce;
    finder->context = job;
    bool done = game_result(&job->game) != RESULT_NONE || cooks_find(finder, error);
    bool any = finder->found.count || finder->defence.turn_count;
    if (!done && (error->kind != ERROR_CANCELLED || !any))
        return false;
    job->request->found_nothing = !any;
    if (done && !finder->found.count)
        say(job, cooks_none_format);
    if (job->as_record && any) {
        Tree tree = {0};
        done = cooks_to_tree(&tree, &job->style, finder, error) &&
               records_write(&job->writer, &tree, error) && records_end(&job->writer, error);
        tree_free(&tree);
        return done;
    }
    for (int i = 0; i < finder->found.count && !streams(job->request); i++)
        if (!write_cook(job, &finder->found.cooks[i], i + 1, error))
            return false;
    return request_send(job->request, error);
}

static bool rate_danger(CooksRequest *job, Error *error) {
    const MoveAnalysis *analysis;
    Text *out = &job->request->out;
    engine_clear(job->finder.cache.settings.engines[0]);
    if (!cache_analyse(&job->finder.cache, &(CookPath){0}, 1, SCOPE_VERIFIED, &analysis, error))
        return false;
    if (!job->request->style.json) {
        danger_report(out, &job->style, analysis);
        return true;
    }
    json_begin_object(out, NULL);
    analysis_json(out, &job->style, analysis);
    json_end_object(out);
    return request_end_line(job->request, error);
}

static bool run(Request *request, Error *error) {
    CooksRequest *job = calloc(1, sizeof *job);
    if (!job)
        return error_out_of_memory(error);
    job->request = request;
    bool done = request_game(request, &job->game, error);
    if (done) {
        done = read_options(job, error) &&
               (request_flag(request, "danger") ? rate_danger : find)(job, error);
        request_report_damage(request);
        cache_free(&job->finder.cache);
        game_free(&job->game);
    }
    free(job);
    return done;
}

static const Option options[] = {
    {"level", OPT_INT(FIRST_LEVEL, STRONGEST_OPPONENT), "the opponent's level",
     DEFAULT(USUAL_OPPONENT)},
    {"length", OPT_INT(1, MAX_COOK_MOVES), "the most moves of its own that a cook has", DEFAULT(8)},
    {"count", OPT_INT(1, MAX_COOKS), "how many cooks to give", DEFAULT(4)},
    {"width", OPT_INT(1, MAX_COOK_WIDTH), "the lines kept at each move; more finds better",
     DEFAULT(8)},
    {"new", OPT_FLAG, "play moves that are not in the book, wherever one is safe"},
    {"against", OPT_TEXT("MOVES"),
     "a cook by the side to move: find the way through it, and counter-cooks"},
    {"danger", OPT_FLAG, "only rate how easily the side to move goes wrong here",
     .sets_format = true},
    {"stream", OPT_FLAG, "give each cook as it is found, not in rank at the end"},
    {0}};

const Verb verb_cooks = {
    .name = "cooks",
    .summary = "Find safe lines in which the opponent can easily go wrong",
    .details = "It looks for the side to move, and stops by itself; Ctrl-C keeps what was found. "
               "--time, --depth and --nodes are for each position of a cook.",
    .example = "spearhit cooks --moves \"11-16 24-20 16-19 23x16 12x19\" --new --to chart",
    .flags = VERB_KEEPS_PARTIAL,
    .options = OPTIONS(game_options, options, record_output_options, search_options, book_options),
    .answer = "Cook{kind: 'cook' | 'counter-cook' | 'defence', after: [Move], fen: Fen, "
              "moves: [Move], catch: number (from 0 to 1), turns: [CookTurn{...Danger, "
              "book: bool}]} | Danger{fen: Fen, legal: int, safe: [Move], doubtful: [Move], "
              "score: Score, risk: number, note: string, traps: [Trap{move: Move, chance: number, "
              "score: Score, punishment: [Move], term: string?, note: string}]}",
    .run = run};
