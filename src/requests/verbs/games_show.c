#include "requests/collection_options.h"
#include "requests/records.h"

static bool write_json(Request *request, Collection *collection, GameId id, const Tree *tree,
                       Error *error) {
    json_begin_object(&request->out, NULL);
    if (!collected_game_json(&request->out, collection, id, tree, error))
        return false;
    Text pdn = {0};
    pdn_write(&pdn, tree);
    json_take_text(&request->out, "pdn", &pdn);
    json_end_object(&request->out);
    return request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    GameId id = (GameId)request_int(request, "id");
    Collection *collection = request_collection(request, error);
    RecordWriter writer = records_begin(request);
    Tree tree = {0};
    bool done =
        collection && collection_load(collection, id, &tree, error) &&
        (request->style.json ? write_json(request, collection, id, &tree, error)
                             : records_write(&writer, &tree, error) && records_end(&writer, error));
    tree_free(&tree);
    collection_close(collection);
    return done;
}

static const Option options[] = {
    {"id", OPT_INT(1, INT32_MAX), "the game's number, from 'games find'", .required = true}, {0}};

const Verb verb_games_show = {.name = "games show",
                              .summary = "Write one game of your collection",
                              .example = "spearhit games show 1 --to grid",
                              .operand = "id",
                              .flags = VERB_PRIVATE,
                              .options =
                                  OPTIONS(options, record_output_options, collection_options),
                              .answer = "{...CollectedGame, pdn: string}",
                              .run = run};
