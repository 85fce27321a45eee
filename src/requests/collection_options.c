#include "requests/collection_options.h"

#include "base/utf8.h"
#include "games/census.h"
#include "notation/fen.h"
#include "requests/game_options.h"
#include "requests/records.h"

#include <string.h>

enum { TERMINAL_PAGE = 50, LAST_YEAR = 9999 };

const Option collection_options[] = {
    {"profile", OPT_TEXT("NAME"), "whose collection, if the study page has several profiles"}, {0}};

// By WantedResult, less one.
static const char *const result_choices[] = {"black", "white", "draw", "unfinished",
                                             "win",   "loss",  NULL};

const Option game_filter_options[] = {
    {"player", OPT_TEXT("NAME"), "games of this player, by his name or the starts of its words"},
    {"side", OPT_CHOICE(side_keys), "the side that the player had"},
    {"opponent", OPT_TEXT("NAME"), "games against this player"},
    {"event", OPT_TEXT("NAME"), "games of this event"},
    {"year", OPT_TEXT("YEARS"), "games of a year or of several, such as 1950 or 1950-1959"},
    {"result", OPT_CHOICE(result_choices), "who won, where win and loss are the player's"},
    {"opening", OPT_TEXT("NAME"), "games with this opening, by its tag or by the 1950 book"},
    {"material", OPT_TEXT("COUNTS"),
     "games that reach Black's men and kings, then White's, as in 0,3,0,1"},
    {"rules", OPT_RULES, "games under this rule set"},
    {"fen", OPT_TEXT("FEN"), "games that reach this position, by any order of moves"},
    {"moves", OPT_TEXT("\"11-15 ...\""), "games that reach the position after these moves"},
    {0}};

const Option paging_options[] = {
    {"limit", OPT_INT(1, 1000000000), "how many to a page; 50 on a terminal, and otherwise all"},
    {"page", OPT_INT(1, 1000000000), "which page", DEFAULT(1)},
    {0}};

Collection *request_collection(Request *request, Error *error) {
    const char *profile = request_text(request, "profile");
    Collection *collection =
        collection_open(session_home(request->session), profile, &request->progress, error);
    if (collection && !profile && collection_profile_name(collection))
        request_note(request, "this is the collection of %.100s; --profile names another",
                     collection_profile_name(collection));
    return collection;
}

// Reads whole numbers up to `most`, each after one character of `between`. Gives how many, or 0.
static int read_numbers(const char *text, const char *between, long most, long *numbers, int room) {
    for (int count = 0; count < room && *text >= '0' && *text <= '9';) {
        char *end;
        numbers[count] = strtol(text, &end, 10);
        if (numbers[count++] > most)
            return 0;
        if (!*end)
            return count;
        text = end + strspn(end, between);
    }
    return 0;
}

static bool read_years(const char *text, GameFilter *filter, Error *error) {
    long years[2];
    int count = read_numbers(text, " -–", LAST_YEAR, years, 2);
    if (!count || !years[0] || years[0] > years[count - 1])
        return error_set(error, ERROR_USAGE,
                         "--year must be a year or a range, such as 1950 or 1950-1959, not '%.60s'",
                         text);
    filter->first_year = (int)years[0];
    filter->last_year = (int)years[count - 1];
    return true;
}

static bool read_material(const char *text, Material *material, Error *error) {
    long counts[4];
    if (read_numbers(text, " ,", SQUARE_COUNT, counts, 4) != 4)
        return error_set(error, ERROR_USAGE,
                         "--material must be Black's men and kings, then White's, as in 0,3,0,1, "
                         "not '%.60s'",
                         text);
    *material = (Material){{(uint8_t)counts[0], (uint8_t)counts[2]},
                           {(uint8_t)counts[1], (uint8_t)counts[3]}};
    return true;
}

static bool play_under(const Request *request, const Rules *rules, FilterArguments *out,
                       Error *error) {
    const char *fen = request_text(request, "fen"), *moves = request_text(request, "moves");
    Position start = rules_start(rules);
    if (fen && !fen_parse_as(fen, notation_of(rules), &start, error))
        return false;
    Game game = game_start(rules, start);
    bool legal = !moves || line_play(&game, moves, notation_of(rules), error);
    out->rules = rules;
    out->position = game.position;
    game_free(&game);
    return legal;
}

// Without --rules, the moves are read under the first rule set that allows them.
static bool read_position(const Request *request, FilterArguments *out, Error *error) {
    const Rules *named = out->filter.rules;
    bool legal = play_under(request, named ? named : RULES_POOL, out, error);
    for (int i = 1; !legal && !named && i < RULES_COUNT; i++)
        legal = play_under(request, &rules_all[i], out, NULL);
    return legal;
}

bool request_filter(const Request *request, FilterArguments *out, Error *error) {
    const char *years = request_text(request, "year");
    const char *material = request_text(request, "material");
    bool has_position = request_text(request, "fen") || request_text(request, "moves");
    GameFilter *filter = &out->filter;
    *filter = (GameFilter){.rules = request_rules(request, NULL),
                           .player = request_text(request, "player"),
                           .opponent = request_text(request, "opponent"),
                           .has_side = request_text(request, "side"),
                           .side = (Side)request_int_or(request, "side", BLACK),
                           .event = request_text(request, "event"),
                           .opening = request_text(request, "opening"),
                           .result = (WantedResult)(request_int_or(request, "result", -1) + 1),
                           .position = has_position ? &out->position : NULL,
                           .material = material ? &out->material : NULL};
    if (!filter->player && (filter->has_side || filter->result >= WANT_PLAYER_WINS))
        return error_set(error, ERROR_USAGE, "%s is a player's, so it needs --player",
                         filter->has_side ? "--side" : "a win or a loss");
    return (!years || read_years(years, filter, error)) &&
           (!material || read_material(material, &out->material, error)) &&
           read_position(request, out, error);
}

bool request_has_filter(const Request *request) {
    const Option *option = game_filter_options;
    while (option->name && !request_text(request, option->name))
        option++;
    return option->name;
}

bool request_one_player(const Request *request, Collection *collection, Text *name, Error *error) {
    const char *player = request_text(request, "player");
    return player ? collection_one_player(collection, player, name, error)
                  : error_set(error, ERROR_USAGE, "'%s' needs --player", request->verb->name);
}

bool request_run_filtered(Request *request, FilteredRun *run, Error *error) {
    FilterArguments arguments;
    Collection *collection =
        request_filter(request, &arguments, error) ? request_collection(request, error) : NULL;
    bool done = collection && run(request, collection, &arguments, error);
    collection_close(collection);
    return done;
}

ListPage request_page(const Request *request) {
    bool paged = request->style.terminal || request_text(request, "page");
    uint64_t limit = (uint64_t)request_int_or(request, "limit", paged ? TERMINAL_PAGE : 0);
    uint64_t end = limit * (uint64_t)request_int(request, "page");
    // So many could not be in a collection.
    return !limit           ? (ListPage){0, SIZE_MAX}
           : end > SIZE_MAX ? (ListPage){SIZE_MAX, SIZE_MAX}
                            : (ListPage){(size_t)(end - limit), (size_t)end};
}

void page_footer(Request *request, ListPage page, size_t total, const char *items) {
    request->found_nothing = page.first >= total;
    if (request->style.json)
        return;
    if (!total)
        text_format(&request->out, "No %s were found.\n", items);
    else if (page.first >= total)
        text_format(&request->out, "There is no such page; the %s number %zu.\n", items, total);
    else if (page.end < total)
        text_format(&request->out, "%zu to %zu of %zu %s; --page %d has more.\n", page.first + 1,
                    page.end, total, items, request_int(request, "page") + 1);
    else if (page.first)
        text_format(&request->out, "%zu to %zu of %zu %s.\n", page.first + 1, total, total, items);
}

bool collected_game_json(Text *out, Collection *collection, GameId id, const Tree *tree,
                         Error *error) {
    GameLabels labels;
    if (!collection_labels(collection, id, &labels, error))
        return false;
    int plies = 0;
    for (int node = ROOT_NODE; node != NO_NODE; node = tree_node(tree, node)->first_child)
        plies += !tree_node(tree, node)->is_setup;
    json_integer(out, "id", id);
    record_tags_json(out, tree);
    json_string(out, "rules", tree->rules->name);
    json_string(out, "result", result_key(tree_result(tree)));
    json_string(out, "opening", labels.opening);
    json_integer(out, "plies", plies);
    if (labels.record) {
        json_string(out, "saved", labels.record);
        json_string(out, "title", labels.title);
    }
    return true;
}

void text_add_padded(Text *out, const char *words, size_t width) {
    size_t length = utf8_count(words, strlen(words));
    text_add(out, words);
    text_add_repeated(out, ' ', length < width ? width - length : 1);
}
