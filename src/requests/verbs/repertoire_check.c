#include "base/wrap.h"
#include "book/describe.h"
#include "games/explore.h"
#include "repertoire/flaws.h"
#include "requests/collection_options.h"
#include "requests/game_options.h"
#include "requests/repertoire_options.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"

#include <stdlib.h>

static const double seconds_a_position = 0.2;

static void add_place(Request *request, const RepertoirePosition *at, Notation notation) {
    Tree shown = *at->chart->tree;
    shown.notation = notation;
    Text words = {0};
    text_format(&words, "%s, %s", at->chart->name,
                at->node == ROOT_NODE ? "at its start" : "after ");
    book_moves_format(&words, &shown, at->node);
    text_add_char(&words, ':');
    text_take_wrapped(&request->out, &words, 2, request->style.width);
}

static void add_text(Request *request, const RepertoireFlaw *flaw, bool first, Notation notation) {
    if (first || flaw->kind != flaw[-1].kind)
        text_add(&request->out, flaw->kind == REPERTOIRE_HOLE ? "Holes:\n" : "Unsound moves:\n");
    if (first || flaw->at != flaw[-1].at)
        add_place(request, flaw->at, notation);
    Text words = {0};
    repertoire_flaw_format(&words, flaw, notation);
    text_take_wrapped(&request->out, &words, 4, request->style.width);
}

static bool write_flaws(Request *request, const RepertoireFlaws *flaws, Error *error) {
    for (size_t i = 0; i < flaws->count; i++) {
        const RepertoireFlaw *flaw = &flaws->items[i];
        Notation notation = request_notation(request, flaw->at->chart->tree->notation);
        if (request->style.json)
            repertoire_flaw_json(&request->out, flaw, notation);
        else
            add_text(request, flaw, i == 0, notation);
        if (!(request->style.json ? request_end_line : request_send)(request, error))
            return false;
    }
    if (!flaws->count && !request->style.json)
        text_add(&request->out, "No holes and no unsound moves were found.\n");
    return true;
}

static bool count_games(void *collection, const Game *game, const MoveList *moves, int64_t *games,
                        Error *error) {
    GameFilter filter = {.rules = game->rules, .position = &game->position};
    Exploration played;
    if (!collection_explore(collection, &filter, &played, error))
        return false;
    for (int i = 0; i < played.move_count; i++) {
        int index = moves_find(moves, played.moves[i].move);
        if (index >= 0)
            games[index] = (int64_t)played.moves[i].counts.games;
    }
    return true;
}

static bool check(Request *request, const Repertoire *repertoire, Error *error) {
    Collection *collection = request_collection(request, error);
    if (!collection)
        return false;
    RepertoireCheck plan = {.engine = request_engine(request, repertoire->rules, error),
                            .limits = request_limits(request, seconds_a_position),
                            .count_games = count_games,
                            .context = collection};
    RepertoireFlaws flaws = {0};
    bool done = plan.engine && repertoire_check(repertoire, &plan, &flaws, error) &&
                write_flaws(request, &flaws, error);
    free(flaws.items);
    collection_close(collection);
    request_report_damage(request);
    return done;
}

// Says which charts `repertoire_build` passes over.
static void note_others(Request *request, const Book *book, const Repertoire *repertoire) {
    for (size_t i = 0; i < book_chart_count(book); i++) {
        const BookChart *chart = book_chart(book, i);
        if (!repertoire_takes(repertoire, chart->tree))
            request_note(request, "%s is left out, as it is not for %s under the rules %s",
                         chart->name, side_name(repertoire->side), repertoire->rules->name);
    }
}

static bool run(Request *request, Error *error) {
    Side side;
    Book *book = request_repertoire_from(request, request->input, &side, error);
    if (!book)
        return false;
    const Rules *rules = request_rules(request, book_chart(book, 0)->tree->rules);
    Repertoire repertoire;
    bool done = repertoire_build(&repertoire, book, rules, side, error);
    note_others(request, book, &repertoire);
    done = done &&
           (repertoire.positions.count ||
            error_set(error, ERROR_INPUT, "%s: no chart is left to check", request->input->name)) &&
           check(request, &repertoire, error);
    repertoire_free(&repertoire);
    book_close(book);
    return done;
}

static const Option options[] = {
    {"side", OPT_CHOICE(side_keys), "the side that you play, if the chart does not say"},
    NOTATION_OPTION,
    {0}};

const Verb verb_repertoire_check = {
    .name = "repertoire check",
    .summary = "List the unsound moves of your own charts, and the replies that they lack",
    .details = "A missing reply is a hole if it is sound, or often played in your collection. "
               "--time, --depth and --nodes are for each position.",
    .example = "spearhit repertoire check mine.chart --side black",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_PRIVATE,
    .options = OPTIONS(options, rules_options, search_options, collection_options),
    .answer = "{kind: 'unsound' | 'hole', chart: string, node: int (as in repertoire add), "
              "moves: [Move] (that lead there), fen: Fen, move: Move (yours, or the missing "
              "reply), pv: [Move] (from it), score: Score (for the side that makes it), "
              "verdict: Verdict, best: Move, best_score: Score, sound: bool, "
              "games: int (in which the reply was played), text: string}",
    .run = run};
