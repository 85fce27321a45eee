#include "games/edit.h"
#include "requests/collection_options.h"
#include "requests/records.h"

typedef struct {
    Request *request;
    CollectionEdit *edit;
    int64_t by_outcome[IMPORT_UPDATED + 1];
    int64_t refused;
} GamesImport;

static bool import_game(void *context, Tree *tree, const Origin *origin, Error *error) {
    GamesImport *import = context;
    Request *request = import->request;
    ImportOutcome outcome;
    if (!progress_report(&request->progress, "Importing", (double)origin->bytes_read,
                         (double)request->input->size))
        return error_interrupted(error);
    if (!edit_import(import->edit, tree, &outcome, error))
        return false;
    import->by_outcome[outcome]++;
    return true;
}

static bool import_input(Request *request, void *context, Error *error) {
    GamesImport *import = context;
    int problems = request->problems;
    bool done = records_read(request, import_game, import, error);
    import->refused += request->problems - problems;
    return done;
}

static bool write_counts(const GamesImport *import, Error *error) {
    Text *out = &import->request->out;
    int64_t added = import->by_outcome[IMPORT_ADDED], updated = import->by_outcome[IMPORT_UPDATED];
    int64_t duplicates = import->by_outcome[IMPORT_DUPLICATE] + updated;
    if (import->request->style.json) {
        json_begin_object(out, NULL);
        json_integer(out, "added", added);
        json_integer(out, "duplicates", duplicates);
        json_integer(out, "refused", import->refused);
        json_integer(out, "updated", updated);
        json_end_object(out);
        return request_end_line(import->request, error);
    }
    text_format(out, "Added %lld game%s.", (long long)added, added == 1 ? "" : "s");
    if (duplicates)
        text_format(out, " %lld %s there already", (long long)duplicates,
                    duplicates == 1 ? "was" : "were");
    if (updated)
        text_format(out, ", of which %lld gained notes", (long long)updated);
    text_add(out, duplicates ? "." : "");
    if (import->refused)
        text_format(out, " %lld %s refused.", (long long)import->refused,
                    import->refused == 1 ? "was" : "were");
    return request_end_line(import->request, error);
}

static bool run(Request *request, Error *error) {
    Collection *collection = request_collection(request, error);
    GamesImport import = {request, .edit = collection ? edit_begin(collection, error) : NULL};
    bool done = import.edit &&
                (request->files.count
                     ? request_each_file(request, request->files, import_input, &import, error)
                     : import_input(request, &import, error));
    if (done)
        done = edit_commit(import.edit, error);
    else
        edit_abandon(import.edit);
    collection_close(collection);
    if (!done && error->kind == ERROR_CANCELLED)
        request_note(request, "the import was stopped, so no game was added");
    return done && write_counts(&import, error);
}

const Verb verb_games_import = {
    .name = "games import",
    .summary = "Add the games of files to your collection",
    .details = "A game that is there already is not added twice, but any notes that it brings are "
               "kept. A bad game is reported, and the others go in. If the import is stopped or "
               "fails, nothing is added.",
    .example = "spearhit games import games.pdn",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_GATHERS_FILES | VERB_PRIVATE,
    .options = OPTIONS(record_input_options, collection_options),
    .answer = "{added: int, duplicates: int, refused: int, "
              "updated: int (the duplicates that brought new notes or tags)}",
    .run = run};
