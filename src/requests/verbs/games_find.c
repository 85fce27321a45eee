#include "games/index.h"
#include "notation/square_name.h"
#include "requests/collection_options.h"
#include "requests/game_options.h"

#include <string.h>

enum { DATE_WIDTH = 12, PLAYERS_WIDTH = 38, RESULT_WIDTH = 9 };

static bool is_sought(const GameFilter *filter, Position position) {
    Material material = material_on_board(position);
    return filter->position ? position_equal(position, *filter->position)
                            : memcmp(&material, filter->material, sizeof material) == 0;
}

static int plies_to_sought(const GameFilter *filter, const Tree *tree) {
    int plies = 0;
    for (const Node *node = tree_node(tree, ROOT_NODE);
         !is_sought(filter, node->position) && node->first_child != NO_NODE; plies++)
        node = tree_node(tree, node->first_child);
    return plies;
}

static const char *tag_or(const Tree *tree, const char *name, const char *fallback) {
    const char *value = tree_tag(tree, name);
    return value && value[strspn(value, "?.- ")] ? value : fallback;
}

static bool write_row(Text *out, Collection *collection, GameId id, const Tree *tree,
                      Error *error) {
    GameLabels labels;
    if (!collection_labels(collection, id, &labels, error))
        return false;
    Side first = tree->rules->first_mover;
    Text cell = {0};
    text_format(out, "%6u  ", (unsigned)id);
    text_add(&cell, tag_or(tree, "Date", ""));
    text_trim_end(&cell, ".?");
    text_add_padded(out, text_string(&cell), DATE_WIDTH);
    text_truncate(&cell, 0);
    text_format(&cell, "%s - %s", tag_or(tree, side_name(first), "?"),
                tag_or(tree, side_name(side_other(first)), "?"));
    text_add_padded(out, text_string(&cell), PLAYERS_WIDTH);
    text_add_padded(out, result_text(tree->rules, tree_result(tree)), RESULT_WIDTH);
    text_add(out, tag_or(tree, "Event", labels.record ? labels.title : ""));
    text_trim_end(out, " ");
    out->failed |= cell.failed;
    text_free(&cell);
    return true;
}

static bool write_json(Text *out, Collection *collection, const GameFilter *filter, FoundGame game,
                       const Tree *tree, size_t total, Error *error) {
    json_begin_object(out, NULL);
    if (!collected_game_json(out, collection, game.id, tree, error))
        return false;
    json_integer(out, "total", (int64_t)total);
    if (filter->player)
        json_string(out, "side", side_keys[game.side]);
    if (filter->position || filter->material)
        json_integer(out, "ply", plies_to_sought(filter, tree));
    json_end_object(out);
    return true;
}

static bool list_games(Request *request, Collection *collection, FilterArguments *arguments,
                       Error *error) {
    const GameFilter *filter = &arguments->filter;
    ListPage page = request_page(request);
    FoundGames found = {0};
    size_t total = 0;
    bool done = collection_find(collection, filter, page.end, &found, &total, error);
    for (size_t i = page.first; done && i < found.count; i++) {
        FoundGame game = found.items[i];
        Tree tree = {0};
        if (progress_cancelled(&request->progress))
            done = error_interrupted(error);
        else if (!collection_load(collection, game.id, &tree, error))
            done = error->kind == ERROR_INPUT; // it has just been deleted
        else
            done = (request->style.json
                        ? write_json(&request->out, collection, filter, game, &tree, total, error)
                        : write_row(&request->out, collection, game.id, &tree, error)) &&
                   request_end_line(request, error);
        tree_free(&tree);
    }
    free(found.items);
    if (done)
        page_footer(request, page, total, "games");
    return done;
}

static bool run(Request *request, Error *error) {
    return request_run_filtered(request, list_games, error);
}

const Verb verb_games_find = {
    .name = "games find",
    .summary = "List the games of your collection, the latest first",
    .details = "A game must match every filter. A name is found whatever its case, accents or "
               "punctuation. Positions and material are looked for along the main line.",
    .example = "spearhit games find --player Ann --side black --moves \"11-15 22-18\"",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(game_filter_options, paging_options, collection_options),
    .answer = "{...CollectedGame, total: int (how many match), side?: Side (the player's), "
              "ply?: int (steps along the main line to the position, or else the material)}",
    .run = run};
