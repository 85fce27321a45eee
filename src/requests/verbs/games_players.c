#include "games/census.h"
#include "requests/collection_options.h"

enum { NAME_WIDTH = 30 };

// For each name, the next that is joined to the same player, starting from the player's own.
static NameId *chain_spellings(const NameTable *players) {
    NameId *next = calloc(players->entries.count, sizeof *next);
    for (NameId id = (NameId)players->entries.count; next && --id;) {
        NameId main = names_main(players, id);
        if (main != id) {
            next[id] = next[main];
            next[main] = id;
        }
    }
    return next;
}

static void write_json(Text *out, const Census *census, const NameCount *player,
                       const NameId *next) {
    int usual = 0;
    for (int i = 0; i < RULES_COUNT; i++)
        usual = player->by_rules[i] > player->by_rules[usual] ? i : usual;
    json_begin_object(out, NULL);
    json_string(out, "name", player->name);
    json_integer(out, "games", (int64_t)player->games);
    json_integer(out, "black", (int64_t)player->by_side[BLACK]);
    json_integer(out, "white", (int64_t)player->by_side[WHITE]);
    json_string(out, "rules", rules_all[usual].name);
    json_begin_list(out, "spellings");
    for (NameId id = next[player->id]; id; id = next[id])
        json_string(out, NULL, names_spelling(&census->table, id));
    json_end_list(out);
    json_integer(out, "total", (int64_t)census->counts.count);
    json_end_object(out);
}

static void write_row(Text *out, const Census *census, const NameCount *player,
                      const NameId *next) {
    text_add_padded(out, player->name, NAME_WIDTH);
    text_format(out, "%5zu %9zu %9zu", player->games, player->by_side[BLACK],
                player->by_side[WHITE]);
    for (NameId id = next[player->id]; id; id = next[id])
        text_format(out, id == next[player->id] ? "  also %s" : "; %s",
                    names_spelling(&census->table, id));
}

static bool list_players(Request *request, Collection *collection, FilterArguments *arguments,
                         Error *error) {
    Census census;
    NameId *next = NULL;
    ListPage page = request_page(request);
    bool done = census_take(collection, &arguments->filter, NAMES_PLAYERS,
                            request_text(request, "name"), MATCH_STARTS, &census, error) &&
                ((next = chain_spellings(&census.table)) || error_out_of_memory(error));
    if (done && !request->style.json && page.first < census.counts.count) {
        text_add_padded(&request->out, "player", NAME_WIDTH);
        text_add(&request->out, "games  as Black  as White\n");
    }
    for (size_t i = page.first; done && i < page.end && i < census.counts.count; i++) {
        (request->style.json ? write_json : write_row)(&request->out, &census,
                                                       &census.counts.items[i], next);
        done = request_end_line(request, error);
    }
    if (done)
        page_footer(request, page, census.counts.count, "players");
    free(next);
    census_free(&census);
    return done;
}

static bool run(Request *request, Error *error) {
    return request_run_filtered(request, list_players, error);
}

static const Option options[] = {{"name", OPT_TEXT("NAME"), "only the names whose words start so"},
                                 {0}};

const Verb verb_games_players = {
    .name = "games players",
    .summary = "List the players in your collection, those with the most games first",
    .example = "spearhit games players an",
    .operand = "name",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(options, game_filter_options, paging_options, collection_options),
    .answer = "{name: string, games: int, black: int (his games as Black), white: int, "
              "rules: Rules (of most of his games), spellings: [string] (the others that are "
              "joined to this), total: int (how many players match)}",
    .run = run};
