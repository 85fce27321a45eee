#include "base/number.h"
#include "games/edit.h"
#include "requests/collection_options.h"

static bool read_ids(const Request *request, FoundGames *games, Error *error) {
    const char *text;
    for (size_t i = 0; (text = request_text_at(request, "id", i)); i++) {
        int64_t id;
        if (!number_parse_integer(text, &id) || id < 1 || id > INT32_MAX)
            return error_set(error, ERROR_USAGE, "'%.60s' is not the number of a game", text);
        if (!ARRAY_PUSH(games, (FoundGame){.id = (GameId)id}))
            return error_out_of_memory(error);
    }
    return true;
}

static bool delete_each(Request *request, Collection *collection, FoundGames *games,
                        size_t *deleted, Error *error) {
    CollectionEdit *edit = edit_begin(collection, error);
    found_games_sort_by_id(games);
    bool done = edit;
    for (size_t i = 0; done && i < games->count; i++) {
        if (i && games->items[i].id == games->items[i - 1].id)
            continue;
        done = progress_report(&request->progress, "Deleting", (double)i, (double)games->count)
                   ? edit_delete(edit, games->items[i].id, error)
                   : error_interrupted(error);
        ++*deleted;
    }
    if (done)
        return edit_commit(edit, error);
    edit_abandon(edit);
    return false;
}

// A name may match more than was meant, and nothing brings a game back.
static bool find_all(const Request *request, Collection *collection, const GameFilter *filter,
                     FoundGames *games, Error *error) {
    size_t total;
    return collection_find(collection, filter, SIZE_MAX, games, &total, error) &&
           (request_flag(request, "all") ||
            error_set(error, ERROR_USAGE,
                      "nothing was deleted; add --all to delete the %zu that 'games find' lists",
                      total));
}

static bool delete_games(Request *request, Collection *collection, FilterArguments *arguments,
                         Error *error) {
    FoundGames games = {0};
    size_t deleted = 0;
    bool done = (request_text(request, "id")
                     ? read_ids(request, &games, error)
                     : find_all(request, collection, &arguments->filter, &games, error)) &&
                delete_each(request, collection, &games, &deleted, error);
    free(games.items);
    if (!done)
        return false;
    if (request->style.json) {
        json_begin_object(&request->out, NULL);
        json_integer(&request->out, "deleted", (int64_t)deleted);
        json_end_object(&request->out);
    } else {
        text_format(&request->out, "Deleted %zu game%s.", deleted, deleted == 1 ? "" : "s");
    }
    return request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    bool by_id = request_text(request, "id");
    return by_id != (request_has_filter(request) || request_flag(request, "all"))
               ? request_run_filtered(request, delete_games, error)
               : error_set(error, ERROR_USAGE,
                           "give either the games' numbers, or --all with any filters");
}

static const Option options[] = {{"id", OPT_LIST("N"), "a game's number, from 'games find'"},
                                 {"all", OPT_FLAG, "every game that matches the filters"},
                                 {0}};

const Verb verb_games_delete = {
    .name = "games delete",
    .summary = "Remove games from your collection",
    .details = "'games find' with the same filters shows what would go. A game that was saved on "
               "the study page stays among the page's own, and comes back if it is changed there.",
    .example = "spearhit games delete 2 3",
    .operand = "id",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(options, game_filter_options, collection_options),
    .answer = "{deleted: int}",
    .run = run};
