#include "base/clock.h"
#include "base/files.h"
#include "base/threads.h"
#include "engine/opening_entries.h"
#include "requests/game_options.h"
#include "requests/player_options.h"
#include "requests/search_options.h"

#include <string.h>

static const Option options[] = {
    {"file", OPT_PATH, "the book; one that exists is grown further", .required = true},
    {"positions", OPT_INT(1, 1000000), "the size to reach", DEFAULT(1000)},
    {"nodes", OPT_NODES, "to search in each position", DEFAULT(1000000)},
    {"margin", OPT_INT(1, SCORE_MAX_OPINION), "hundredths of a man within which a move is kept",
     DEFAULT(30)},
    {"ply-cost", OPT_INT(0, SCORE_MAX_OPINION), "higher makes the book wider, lower deeper",
     DEFAULT(4)},
    {"threads", OPT_THREADS, "positions searched at once (default: every core)"},
    {0}};

static bool check_settings(const Request *request, const OpeningSettings *kept, Error *error) {
    return (((!request_text(request, "nodes") || request_count(request, "nodes") == kept->nodes) &&
             request_int_or(request, "margin", kept->margin) == kept->margin &&
             request_int_or(request, "ply-cost", kept->ply_cost) == kept->ply_cost) ||
            error_set(error, ERROR_INPUT, "%s was grown with other settings: see its first line",
                      request_text(request, "file")));
}

static OpeningBook *open_book(const Request *request, const char *path, const Rules *rules,
                              Error *error) {
    OpeningSettings settings = {.nodes = request_count(request, "nodes"),
                                .margin = request_int(request, "margin"),
                                .ply_cost = request_int(request, "ply-cost")};
    if (file_exists(path))
        return opening_book_load(path, rules, error);
    OpeningBook *book = opening_book_create(rules, settings, error);
    const char *ending = strrchr(path, '.');
    if (book)
        book->is_compact = ending && string_equal_folded(ending, ".compact");
    return book;
}

static bool save_book(const OpeningBook *book, const char *path, Error *error) {
    Text text = {0};
    (book->is_compact ? opening_book_format_compact : opening_book_format)(book, &text);
    bool saved = text_check(&text, error) && file_save(path, text.data, text.length, error);
    text_free(&text);
    return saved;
}

static bool grow(Request *request, OpeningBook *book, const char *path, Error *error) {
    int wanted = request_int(request, "positions");
    int threads = request_int_or(request, "threads", threads_available());
    Engine *const *engines;
    if (!check_settings(request, &book->settings, error) ||
        !(engines = request_engines(request, book->rules, threads, error)))
        return false;
    for (int size, added = 1; added && (size = (int)opening_book_size(book)) < wanted;) {
        if (!progress_report(&request->progress, "Growing the opening book", size, wanted))
            return error_interrupted(error);
        if (!opening_book_grow(book, engines, threads, wanted - size, &request->progress, &added,
                               error) ||
            !save_book(book, path, error))
            return false;
    }
    return true;
}

static void report(Request *request, size_t positions, double seconds) {
    Text *out = &request->out;
    if (!request->style.json) {
        text_format(out, "The book has %zu positions, after %.1f s.", positions, seconds);
        return;
    }
    json_begin_object(out, NULL);
    json_integer(out, "positions", (int64_t)positions);
    json_number(out, "seconds", seconds);
    json_end_object(out);
}

static bool run_grow(Request *request, Error *error) {
    const char *path = request_text(request, "file");
    double started = clock_seconds();
    OpeningBook *book = open_book(request, path, request_rules(request, RULES_POOL), error);
    bool grown = book && grow(request, book, path, error);
    if (grown)
        report(request, opening_book_size(book), clock_seconds() - started);
    opening_book_destroy(book);
    return grown && request_end_line(request, error);
}

const Verb verb_openings_grow = {
    .name = "openings grow",
    .summary = "Grow an opening book by the engine's own search",
    .details = "The file is saved as it grows, so the work can be stopped and taken up again.",
    .example = "spearhit openings grow my-book.txt --positions 50 --nodes 100000",
    .operand = "file",
    .flags = VERB_LOCAL,
    .options = OPTIONS(options, rules_options),
    .answer = "{positions: int, seconds: number}",
    .run = run_grow};
