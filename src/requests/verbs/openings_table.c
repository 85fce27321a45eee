#include "base/number.h"
#include "engine/score.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "openings/opening_table.h"
#include "proof/proved.h"
#include "requests/book_options.h"
#include "requests/game_options.h"
#include "requests/player_options.h"

#include <string.h>

static const Option options[] = {
    {"plies", OPT_INT(0, MAX_OPENING_PLIES),
     "the openings' length (default: one more than --moves has)"},
    {"balanced", OPT_FLAG, "only those that favour neither side by more than 0.15 of a man"},
    BALLOT_OPTION("draw one balanced opening of this many plies"),
    SEED_OPTION,
    {0}};

enum { MOST_CHARTS = 16 };

typedef struct {
    Request *request;
    OpeningTable table;
    const Book *book;
    const ProvedStore *proved;
    size_t listed;
} OpeningListing;

typedef struct {
    const RatedOpening *opening;
    const char *name;                // may be NULL
    const char *charts[MOST_CHARTS]; // those of 1950 that have a line through it
    int chart_count;
    Verdict verdict;
} OpeningRow;

static void row_json(Text *out, const Rules *rules, OpeningRow row) {
    const RatedOpening *opening = row.opening;
    json_begin_object(out, NULL);
    line_json(out, "moves", rules, rules_start(rules), opening->moves, (size_t)opening->plies);
    json_string(out, "fen", fen_of(opening->position).text);
    json_string(out, "name", row.name);
    json_begin_list(out, "leads_to");
    for (int i = 0; i < row.chart_count; i++)
        json_string(out, NULL, row.charts[i]);
    json_end_list(out);
    json_integer(out, "score", opening->rating.score);
    json_string(out, "verdict", verdict_name(row.verdict));
    json_bool(out, "balanced", opening_is_balanced(opening));
    json_string(out, "best", move_path(rules, opening->position, opening->rating.best).text);
    json_begin_object(out, "danger");
    for (Side side = BLACK; side <= WHITE; side++)
        json_number(out, side_key(side), opening->rating.danger[side] / 100.0);
    json_end_object(out);
    json_end_object(out);
}

static void row_text(Text *out, const Rules *rules, OpeningRow row) {
    const RatedOpening *opening = row.opening;
    const OpeningRating *rating = &opening->rating;
    size_t start = out->length;
    line_format(out, rules, rules_start(rules), opening->moves, (size_t)opening->plies,
                notation_of(rules), UNNUMBERED);
    text_format(out, "%*s", (int)(start + 25 - out->length), "");
    bool for_black = opening->position.turn == BLACK;
    if (row.verdict)
        text_format(out, "%9s",
                    verdict_name(for_black ? row.verdict : verdict_opposite(row.verdict)));
    else
        text_format(out, "%+9.2f",
                    (double)(for_black ? rating->score : -rating->score) / SCORE_MAN);
    text_format(out, "  %-10s %4d%% %6d%%  %s",
                move_short(rules, opening->position, rating->best, notation_of(rules)).text,
                rating->danger[BLACK], rating->danger[WHITE], row.name ? row.name : "");
    for (int i = 0; !row.name && i < row.chart_count; i++)
        text_format(out, "%s%s", i ? ", " : "leads to ", row.charts[i]);
    text_trim_end(out, " ");
}

static void find_charts(const Book *book, const Rules *rules, OpeningRow *row) {
    for (BookPlace place = {0}; book_next_place(book, rules, row->opening->position, &place);) {
        bool wanted = place.chart->source == SOURCE_1950 && place.chart->opening_ply >= 0 &&
                      row->chart_count < MOST_CHARTS;
        for (int i = 0; wanted && i < row->chart_count; i++)
            wanted = strcmp(row->charts[i], place.chart->name) != 0;
        if (wanted)
            row->charts[row->chart_count++] = place.chart->name;
    }
}

static bool write_row(OpeningListing *listing, const RatedOpening *opening, Error *error) {
    Request *request = listing->request;
    Game game;
    if (!opening_game(&listing->table, opening, &game, error))
        return false;
    BookTrail trail;
    book_follow(listing->book, &game, &trail);
    ProvedValue proved;
    proved_find(listing->proved, &game, NULL, &proved);
    OpeningRow row = {opening, trail.opening,
                      .verdict = verdict_within((VerdictBounds){proved.at_least, proved.at_most})};
    find_charts(listing->book, game.rules, &row);
    if (!listing->listed++ && !request->style.json)
        text_format(&request->out, "%-25s%9s  %-10s %-14s %s\n%47s%s\n", "opening", "for Black",
                    "best reply", "danger to", "name", "", "Black   White");
    (request->style.json ? row_json : row_text)(&request->out, game.rules, row);
    game_free(&game);
    return request_end_line(request, error);
}

static bool follows(const RatedOpening *opening, const Game *game) {
    bool same = (size_t)opening->plies >= game->history.count;
    for (size_t i = 0; same && i < game->history.count; i++)
        same = move_equal(opening->moves[i], game->history.items[i].move);
    return same;
}

static bool write_rows(OpeningListing *listing, const Game *game, Error *error) {
    Request *request = listing->request;
    int ballot = request_int(request, "ballot");
    int next = min_int((int)game->history.count + 1, MAX_OPENING_PLIES);
    int plies = ballot ? ballot : request_int_or(request, "plies", next);
    if (ballot)
        opening_table_ballot(&listing->table, ballot, request_seed(request));
    for (size_t i = 0; i < listing->table.openings.count && !(ballot && listing->listed); i++) {
        const RatedOpening *opening = &listing->table.openings.items[i];
        if (opening->plies == plies && follows(opening, game) &&
            (opening_is_balanced(opening) || !request_flag(request, "balanced")) &&
            !write_row(listing, opening, error))
            return false;
    }
    if (!listing->listed)
        request_found_nothing(request, "The table has no such opening. Its longest have 4 plies.");
    return true;
}

static bool answer(Request *request, const Game *game, Error *error) {
    if (request_text(request, "fen"))
        return error_set(error, ERROR_USAGE, "an opening has no --fen; give its --moves");
    OpeningListing listing = {.request = request};
    bool written =
        opening_table_open(&listing.table, game->rules, error) &&
        (listing.book = request_book(request, error)) &&
        (listing.proved = request_resource(request, RESOURCE_PROVED, game->rules, error)) &&
        write_rows(&listing, game, error);
    opening_table_free(&listing.table);
    return written;
}

const Verb verb_openings_table = {
    .name = "openings table",
    .summary = "Rate the openings of up to four plies, or draw a balanced one",
    .details = "A side's danger is the chance that a club player makes a losing move at one of its "
               "next four choices.",
    .example = "spearhit openings table --moves \"11-15\" --plies 3 --balanced",
    .options = OPTIONS(game_options, options),
    .answer = "RatedOpening{moves: [Move], fen: Fen, name: string? (in the 1950 book), "
              "leads_to: [string] (the book's charts that have a line through it), "
              "score: Score, verdict: Verdict, balanced: bool, best: Move, "
              "danger: {black: number, white: number} (from 0 to 1)}",
    .run_game = answer};
