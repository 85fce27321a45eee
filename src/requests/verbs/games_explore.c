#include "games/explore.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "requests/collection_options.h"
#include "requests/game_options.h"

enum { MOVE_WIDTH = 10 };

static void add_counts_json(Text *out, GameResults counts) {
    json_integer(out, "games", (int64_t)counts.games);
    json_integer(out, "black", (int64_t)counts.by_result[RESULT_BLACK]);
    json_integer(out, "draws", (int64_t)counts.by_result[RESULT_DRAW]);
    json_integer(out, "white", (int64_t)counts.by_result[RESULT_WHITE]);
}

static MoveText shown(const Request *request, Position position, const ExploredMove *played) {
    return move_short(played->rules, position, played->move,
                      request_notation(request, notation_of(played->rules)));
}

static void write_json(Request *request, Position position, const Exploration *found) {
    Text *out = &request->out;
    json_begin_object(out, NULL);
    json_string(out, "fen", fen_of(position).text);
    add_counts_json(out, found->all);
    json_begin_list(out, "moves");
    for (const ExploredMove *played = found->moves; played < found->moves + found->move_count;
         played++) {
        json_begin_object(out, NULL);
        json_string(out, "move", move_path(played->rules, position, played->move).text);
        json_string(out, "short", shown(request, position, played).text);
        add_counts_json(out, played->counts);
        json_end_object(out);
    }
    json_end_list(out);
    json_end_object(out);
}

static void add_row(Text *out, const char *name, GameResults counts) {
    text_add_char(out, '\n');
    text_add_padded(out, name, MOVE_WIDTH);
    text_format(out, "%6zu %10zu %6zu %10zu", counts.games, counts.by_result[RESULT_BLACK],
                counts.by_result[RESULT_DRAW], counts.by_result[RESULT_WHITE]);
}

static void write_table(Request *request, Position position, const Exploration *found) {
    Text *out = &request->out;
    if (!found->all.games) {
        text_add(out, "No game that matches reaches this position.");
        return;
    }
    text_add_padded(out, "move", MOVE_WIDTH);
    text_add(out, " games  Black won  drawn  White won");
    for (int i = 0; i < found->move_count; i++)
        add_row(out, shown(request, position, &found->moves[i]).text, found->moves[i].counts);
    add_row(out, "all", found->all);
}

static bool explore(Request *request, Collection *collection, FilterArguments *arguments,
                    Error *error) {
    GameFilter *filter = &arguments->filter;
    bool any_start = !filter->position && !filter->rules;
    filter->position = &arguments->position;
    Exploration found;
    if (!collection_explore(collection, filter, &found, error))
        return false;
    // Under some rules White moves first, and a collection may have few other games or none.
    if (any_start) {
        Position passed = position_passed(arguments->position);
        GameFilter others = *filter;
        others.position = &passed;
        Exploration white_first;
        if (!collection_explore(collection, &others, &white_first, error))
            return false;
        if (white_first.all.games && found.all.games) {
            request_note(request,
                         "this leaves out the %zu in which White moves first; give their "
                         "--rules, which 'games summary' lists",
                         white_first.all.games);
        } else if (white_first.all.games) {
            found = white_first;
            arguments->position = passed;
        }
    }
    request->found_nothing = !found.all.games;
    (request->style.json ? write_json : write_table)(request, arguments->position, &found);
    return request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    return request_run_filtered(request, explore, error);
}

static const Option options[] = {NOTATION_OPTION, {0}};

const Verb verb_games_explore = {
    .name = "games explore",
    .summary = "Count the moves played from a position in your collection, with their results",
    .details = "The position is the start, unless --fen or --moves gives another. A game counts "
               "once, at its first visit, by whatever order of moves it came.",
    .example = "spearhit games explore --moves \"11-15\" --player Ann",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(game_filter_options, options, collection_options),
    .answer = "{fen: Fen, ...ResultCounts, "
              "moves: [{move: Move, short: string, ...ResultCounts}] (the most played first)}",
    .run = run};
