#include "games/census.h"
#include "requests/collection_options.h"

enum { MOST_NAMES = 200, MOST_SHOWN = 10 };

static void add_count(Request *request, const char *name, size_t games) {
    Text *out = &request->out;
    if (!request->style.json) {
        text_format(out, "\n%8zu  %s", games, name);
        return;
    }
    json_begin_object(out, NULL);
    json_string(out, "name", name);
    json_integer(out, "games", (int64_t)games);
    json_end_object(out);
}

static void add_names(Request *request, const char *key, const char *title, const Census *census) {
    bool json = request->style.json;
    if (json)
        json_begin_list(&request->out, key);
    else if (census->counts.count)
        text_format(&request->out, "\n\n%s", title);
    size_t most = json ? MOST_NAMES : MOST_SHOWN;
    for (size_t i = 0; i < census->counts.count && i < most; i++)
        add_count(request, census->counts.items[i].name, census->counts.items[i].games);
    if (json)
        json_end_list(&request->out);
    else if (census->counts.count > most)
        text_format(&request->out, "\n          and %zu more", census->counts.count - most);
}

static void add_rules(Request *request, Census census) {
    for (;;) {
        int most = 0;
        for (int i = 0; i < RULES_COUNT; i++)
            most = census.by_rules[i] > census.by_rules[most] ? i : most;
        if (!census.by_rules[most])
            return;
        add_count(request, rules_all[most].name, census.by_rules[most]);
        census.by_rules[most] = 0;
    }
}

static void write_summary(Request *request, const Census *events, const Census *openings) {
    Text *out = &request->out;
    if (request->style.json) {
        json_begin_object(out, NULL);
        json_integer(out, "games", (int64_t)events->games);
        json_integer_if(out, "first_year", events->first_year, events->first_year);
        json_integer_if(out, "last_year", events->last_year, events->last_year);
        json_begin_list(out, "rules");
    } else {
        text_format(out, "%zu game%s", events->games, events->games == 1 ? "" : "s");
        if (events->first_year)
            text_format(out, ", from %d", events->first_year);
        if (events->last_year != events->first_year)
            text_format(out, " to %d", events->last_year);
    }
    add_rules(request, *events);
    if (request->style.json)
        json_end_list(out);
    add_names(request, "events", "Events", events);
    add_names(request, "openings", "Openings", openings);
    if (request->style.json)
        json_end_object(out);
}

static bool summarise(Request *request, Collection *collection, FilterArguments *arguments,
                      Error *error) {
    const GameFilter *filter = &arguments->filter;
    Census events, openings = {0};
    bool done = census_take(collection, filter, NAMES_EVENTS, NULL, MATCH_NONE, &events, error) &&
                census_take(collection, filter, NAMES_OPENINGS, NULL, MATCH_NONE, &openings, error);
    if (done)
        write_summary(request, &events, &openings);
    census_free(&events);
    census_free(&openings);
    return done && request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    return request_run_filtered(request, summarise, error);
}

const Verb verb_games_summary = {
    .name = "games summary",
    .summary = "Count the games of your collection by rule set, event and opening",
    .example = "spearhit games summary --player Ann",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(game_filter_options, collection_options),
    .answer = "{games: int, first_year: int?, last_year: int?, "
              "rules: [GameCount{name: string, games: int}], "
              "events: [GameCount] (the 200 with most games), openings: [GameCount]}",
    .run = run};
