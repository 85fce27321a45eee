#include "requests/collection_options.h"
#include "requests/records.h"

static bool write_pdn(Request *request, GameId id, const char *pdn, Error *error) {
    if (!request->style.json) {
        text_add(&request->out, pdn);
        return request_send(request, error);
    }
    json_begin_object(&request->out, NULL);
    json_integer(&request->out, "id", id);
    json_string(&request->out, "pdn", pdn);
    json_end_object(&request->out);
    return request_end_line(request, error);
}

// A game that has just been deleted is passed over.
static bool write_imported(Request *request, Collection *collection, GameId id, Error *error) {
    const char *pdn = collection_imported_pdn(collection, id, error);
    return pdn ? write_pdn(request, id, pdn, error) : error->kind == ERROR_INPUT;
}

static bool write_game(RecordWriter *writer, Collection *collection, GameId id, Error *error) {
    Tree tree;
    if (!collection_load(collection, id, &tree, error))
        return error->kind == ERROR_INPUT;
    Text pdn = {0};
    bool json = writer->request->style.json;
    if (json)
        pdn_write(&pdn, &tree);
    bool done = json ? text_check(&pdn, error) && write_pdn(writer->request, id, pdn.data, error)
                     : records_write(writer, &tree, error);
    text_free(&pdn);
    tree_free(&tree);
    return done;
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
        if (!progress_report(&request->progress, "Exporting", (double)i, (double)total))
            done = error_interrupted(error);
        else
            done = imported ? write_imported(request, collection, id, error)
                            : write_game(&writer, collection, id, error);
    }
    free(found.items);
    request->found_nothing = !total;
    if (done && !total)
        request_note(request, "no games were found");
    return done && records_end(&writer, error);
}

static bool run(Request *request, Error *error) {
    if (request_flag(request, "imported") &&
        (request_int_or(request, "to", FORMAT_PDN) != FORMAT_PDN ||
         request_text(request, "notation")))
        return error_set(error, ERROR_USAGE, "--imported writes only PDN, as it was stored");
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
