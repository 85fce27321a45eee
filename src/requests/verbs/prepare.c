#include "games/prepare/describe.h"
#include "requests/book_options.h"
#include "requests/collection_options.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"

#include <stdlib.h>

enum { DEFAULT_NODES = 200000 };

typedef struct {
    Request *request;
    Collection *collection;
    Text player;
    Preparation preparation;
    PreparationStyle style;
} PrepareRequest;

static bool load_review(void *context, const PlayedGame *game, Text *text, Error *error) {
    const PrepareRequest *job = context;
    return collection_review(job->collection, (GameId)game->id, text, error);
}

static bool keep_review(void *context, const PlayedGame *game, const char *text, Error *error) {
    const PrepareRequest *job = context;
    return collection_keep_review(job->collection, (GameId)game->id, text, error);
}

static bool send_report(void *context, Error *error) {
    PrepareRequest *job = context;
    preparation_json(&job->request->out, &job->style);
    return request_end_line(job->request, error);
}

// Sets the rules and the side, where they were not given, to those of most of his games.
static bool narrow_filter(PrepareRequest *job, GameFilter *filter, Error *error) {
    const GameFilter wanted = *filter;
    FoundGames found = {0};
    size_t most = 0, all = 0, total = 0;
    bool going = true;
    for (int i = 0; going && i < 2 * RULES_COUNT; i++) {
        GameFilter tried = wanted;
        tried.rules = &rules_all[i / 2];
        tried.has_side = true;
        tried.side = (Side)(i % 2);
        if ((wanted.rules && wanted.rules != tried.rules) ||
            (wanted.has_side && wanted.side != tried.side))
            continue;
        going = collection_find(job->collection, &tried, 1, &found, &total, error);
        all += total;
        if (total > most) {
            most = total;
            *filter = tried;
        }
    }
    free(found.items);
    if (going && !most)
        return error_set(error, ERROR_INPUT, "the collection has no such game of %s%s%s",
                         job->style.player, wanted.has_side ? " as " : "",
                         wanted.has_side ? side_name(wanted.side) : "");
    if (going && most < all)
        request_note(job->request,
                     "%zu of the %zu games are as %s under %s rules; --side and --rules choose "
                     "the others",
                     most, all, side_name(filter->side), filter->rules->name);
    return going;
}

static bool load_games(PrepareRequest *job, Error *error) {
    Request *request = job->request;
    FilterArguments arguments;
    if (!request_filter(request, &arguments, error) ||
        !request_one_player(request, job->collection, &job->player, error))
        return false;
    GameFilter *filter = &arguments.filter;
    filter->player = job->style.player = text_string(&job->player);
    FoundGames found = {0};
    bool going = narrow_filter(job, filter, error) &&
                 collection_find(job->collection, filter, SIZE_MAX, &found, &(size_t){0}, error);
    job->preparation.record = (PlayerRecord){filter->rules, .side = filter->side};
    for (size_t i = 0; going && i < found.count; i++) {
        Tree tree = {0};
        going = (progress_report(&request->progress, "Reading the games", (double)i,
                                 (double)found.count) ||
                 error_interrupted(error)) &&
                collection_load(job->collection, found.items[i].id, &tree, error) &&
                preparation_add_game(&job->preparation, &tree, found.items[i].id, error);
        tree_free(&tree);
    }
    free(found.items);
    return going && (job->preparation.games.count ||
                     error_set(error, ERROR_INPUT, "the games have just been deleted"));
}

static bool read_plan(PrepareRequest *job, Error *error) {
    Request *request = job->request;
    const Rules *rules = job->preparation.record.rules;
    bool streams = request->style.json && request_flag(request, "stream");
    PreparationPlan *plan = &job->preparation.plan;
    *plan = (PreparationPlan){
        {.limits = request_limits(request, 0), .threads = request_threads(request)},
        .length = request_int(request, "length"),
        .width = request_int(request, "width"),
        .count = request_int(request, "count"),
        .level = request_int(request, "level"),
        .most_reviews = request_int(request, "reviews"),
        .review_nodes = request_count(request, "review-nodes"),
        .early_cook = streams,
        .load_review = load_review,
        .keep_review = keep_review,
        .on_change = streams ? send_report : NULL,
        .context = job};
    SearchRequest *limits = &plan->search.limits;
    if (!limits->nodes && !limits->depth && limits->seconds <= 0)
        limits->nodes = DEFAULT_NODES;
    job->style = (PreparationStyle){&job->preparation,
                                    job->style.player,
                                    request_book(request, error),
                                    request_notation(request, notation_of(rules)),
                                    .self = request_flag(request, "me"),
                                    .all = request_flag(request, "all"),
                                    .width = request->style.width,
                                    .boards = request->style.terminal,
                                    .colour = request->style.colour};
    return job->style.book;
}

// The engines may have to wait for their tables to be made, so the habits come first.
static bool find(PrepareRequest *job, Error *error) {
    Preparation *preparation = &job->preparation;
    AnalysisSettings *search = &preparation->plan.search;
    return preparation_begin(preparation, error) &&
           (search->engines =
                request_engines(job->request, preparation->record.rules, search->threads, error)) &&
           preparation_search(preparation, error);
}

static bool write_chart(PrepareRequest *job, Error *error) {
    job->request->found_nothing = !job->preparation.cook_count;
    if (job->request->found_nothing) {
        request_note(job->request, "no cook was found");
        return true;
    }
    RecordWriter writer = records_begin(job->request);
    Tree tree = {0};
    bool done = preparation_to_tree(&tree, &job->style, error) &&
                records_write(&writer, &tree, error) && records_end(&writer, error);
    tree_free(&tree);
    return done;
}

static bool write_answer(PrepareRequest *job, Error *error) {
    Request *request = job->request;
    const Preparation *preparation = &job->preparation;
    request_note(request, "reviews: %d made now, %d kept from before", preparation->new_reviews,
                 preparation->reviewed - preparation->new_reviews);
    if (preparation->plan.on_change)
        return send_report(job, error);
    if (request->style.json)
        findings_json(&request->out, &job->style);
    else if (!request_text(request, "to"))
        preparation_report(&request->out, &job->style);
    else if (request_int(request, "to") == FORMAT_HTML)
        preparation_sheet(&request->out, &job->style);
    else
        return write_chart(job, error);
    return true;
}

// What was found before a stop is still written.
static bool run(Request *request, Error *error) {
    PrepareRequest job = {request, .collection = request_collection(request, error)};
    bool done = job.collection && load_games(&job, error) && read_plan(&job, error) &&
                (find(&job, error) || error->kind == ERROR_CANCELLED) && write_answer(&job, error);
    request_report_damage(request);
    preparation_free(&job.preparation);
    text_free(&job.player);
    collection_close(job.collection);
    return done;
}

static const Option options[] = {
    {"player", OPT_TEXT("NAME"), "the opponent, or enough of the name to tell who",
     .required = true},
    {"side", OPT_CHOICE(side_keys), "that player's side (default: the one with more games)"},
    {"me", OPT_FLAG, "you are that player: give your own weaknesses, with advice"},
    {"all", OPT_FLAG, "give every habit and weakness, not only those that fit on two pages"},
    {"count", OPT_INT(0, MAX_COOKS), "the most cooks to give", DEFAULT(4)},
    {"length", OPT_INT(1, MAX_COOK_MOVES), "the most moves of its own that a cook has",
     DEFAULT(10)},
    {"width", OPT_INT(1, MAX_COOK_WIDTH), "the lines kept at each move; more finds better",
     DEFAULT(8)},
    {"level", OPT_INT(FIRST_LEVEL, STRONGEST_OPPONENT),
     "the player's level (default: fitted to the reviews)"},
    {"reviews", OPT_INT(0, INT32_MAX), "how many of the latest games to review", DEFAULT(50)},
    {"review-nodes", OPT_INT(1, 1e14),
     "moves to make in reviewing a position; a kept review with fewer is made again",
     DEFAULT(USUAL_REVIEW_NODES)},
    {"stream", OPT_FLAG, "with --json, give the whole report each time that it changes"},
    {0}};

const Verb verb_prepare = {
    .name = "prepare",
    .summary = "Find a player's habits and weaknesses, and cooks aimed at them",
    .details = "It reads the games in your collection, and keeps their reviews there. Ctrl-C keeps "
               "what was found. --to html is a sheet to print; the other formats give the cooks "
               "as a chart. --time, --depth and --nodes are for each position of a cook.",
    .example = "spearhit prepare --player Ann --side black --to html --out ann.html",
    .flags = VERB_PRIVATE | VERB_KEEPS_PARTIAL,
    .options = OPTIONS(options, game_filter_options, collection_options, record_output_options,
                       search_options, book_options),
    .answer =
        "PlayedFinding{kind: 'habit' | 'weakness', rules: Rules, games: int, move: Move, fen: Fen, "
        "out_of: int (the games that got there or, for an idea, that were reviewed), "
        "id: int (a game with that move), ply: int (the moves before it), "
        "idea?: bool (the move is the costliest of its kind), mark?: Mark, best?: Move, "
        "title: string, note: string} | "
        "PreparedCook{kind: 'cook', rules: Rules, games: int (that reached fen), move: Move, "
        "after: [Move] (from the start of the game to fen), fen: Fen, moves: [Move], "
        "reach: number (the chance of getting to fen), "
        "catch: number (from there), turns: [CookTurn], level: int, pdn: string, title: string, "
        "note: string} | "
        "Preparation{kind: 'report' (only with --stream), side: Side, start: Fen, summary: string, "
        "sections: [{name: 'cooks' | 'habits' | 'ideas' | 'positions', heading: string, "
        "findings: [PlayedFinding | PreparedCook], note: string? (why there are none)}], "
        "html: string}",
    .run = run};
