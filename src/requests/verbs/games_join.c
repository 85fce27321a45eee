#include "games/census.h"
#include "requests/collection_options.h"

static bool read_name(const Request *request, Collection *collection, const char *option,
                      Text *name, Error *error) {
    const char *typed = request_text(request, option);
    if (!request_flag(request, "as-written"))
        return collection_one_player(collection, typed, name, error);
    text_add(name, typed);
    return text_check(name, error);
}

static bool write_player(Request *request, Collection *collection, const char *name, Error *error) {
    Census census;
    bool done =
        census_take(collection, &(GameFilter){0}, NAMES_PLAYERS, name, MATCH_EXACT, &census, error);
    NameCount player = census.counts.count ? census.counts.items[0] : (NameCount){.name = name};
    if (request->style.json) {
        json_begin_object(&request->out, NULL);
        json_string(&request->out, "name", player.name);
        json_integer(&request->out, "games", (int64_t)player.games);
        json_end_object(&request->out);
    } else {
        text_format(&request->out, "%s now has %zu game%s.", player.name, player.games,
                    player.games == 1 ? "" : "s");
    }
    census_free(&census);
    return done && request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    Collection *collection = request_collection(request, error);
    Text spelling = {0}, name = {0};
    bool done = collection && read_name(request, collection, "player", &spelling, error) &&
                read_name(request, collection, "to", &name, error) &&
                collection_join(collection, text_string(&spelling), text_string(&name), error) &&
                write_player(request, collection, text_string(&name), error);
    text_free(&spelling);
    text_free(&name);
    collection_close(collection);
    return done;
}

static const Option options[] = {
    {"player", OPT_TEXT("NAME"), "the other spelling", .required = true},
    {"to", OPT_TEXT("NAME"), "the name to list him under", .required = true},
    {"as-written", OPT_FLAG, "take both as whole names, even if no game has them yet"},
    {0}};

const Verb verb_games_join = {
    .name = "games join",
    .summary = "Count two spellings of a name as one player",
    .details = "Either spelling then finds all his games. Their tags are not changed, and 'games "
               "separate' undoes it.",
    .example = "spearhit games join Annie --to Ann",
    .operand = "player",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(options, collection_options),
    .answer = "{name: string, games: int}",
    .run = run};
