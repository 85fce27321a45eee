#include "requests/collection_options.h"
#include "requests/records.h"

static bool write_game(RecordWriter *writer, GameId id, const Tree *tree, Error *error) {
    Text *out = &writer->request->out, pdn = {0};
    if (!writer->request->style.json)
        return records_write(writer, tree, error);
    json_begin_object(out, NULL);
    json_integer(out, "id", id);
    pdn_write(&pdn, tree);
    json_take_text(out, "pdn", &pdn);
    json_end_object(out);
    return request_end_line(writer->request, error);
}

static bool export_games(Request *request, Collection *collection, FilterArguments *arguments,
                         Error *error) {
    bool imported = arguments->filter.imported_only = request_flag(request, "imported");
    FoundGames found = {0};
    size_t total = 0;
    bool done = collection_find(collection, &arguments->filter, SIZE_MAX, &found, &total, error);
    found_games_sort_by_id(&found);
    RecordWriter writer = records_begin(request);
    for (size_t i = 0; done && i < found.count; i++) {
        GameId id = found.items[i].id;
        Tree tree = {0};
        if (!progress_report(&request->progress, "Exporting", (double)i, (double)total))
            done = error_interrupted(error);
        else if ((imported ? collection_load_imported : collection_load)(collection, id, &tree,
                                                                         error))
            done = write_game(&writer, id, &tree, error);
        else
            done = error->kind == ERROR_INPUT; // it has just been deleted
        tree_free(&tree);
    }
    free(found.items);
    request->found_nothing = !total;
    if (done && !total)
        request_note(request, "no games were found");
    return done && records_end(&writer, error);
}

static bool run(Request *request, Error *error) {
    return request_run_filtered(request, export_games, error);
}

static const Option options[] = {
    {"imported", OPT_FLAG, "only what was imported, without what was saved on the study page"},
    {0}};

const Verb verb_games_export = {
    .name = "games export",
    .summary = "Write games of your collection as PDN, with every tag, comment and variation",
    .example = "spearhit games export --player Ann --out ann.pdn",
    .flags = VERB_PRIVATE,
    .options = OPTIONS(game_filter_options, options, record_output_options, collection_options),
    .answer = "{id: int, pdn: string}",
    .run = run};
