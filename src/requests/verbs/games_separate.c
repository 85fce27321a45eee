#include "games/census.h"
#include "requests/collection_options.h"

static bool run(Request *request, Error *error) {
    const char *spelling = request_text(request, "player");
    Collection *collection = request_collection(request, error);
    bool done = collection && collection_separate(collection, spelling, error);
    collection_close(collection);
    if (!done)
        return false;
    if (request->style.json) {
        json_begin_object(&request->out, NULL);
        json_string(&request->out, "name", spelling);
        json_end_object(&request->out);
    } else {
        text_format(&request->out, "%s is now a player of his own.", spelling);
    }
    return request_end_line(request, error);
}

static const Option options[] = {
    {"player", OPT_TEXT("NAME"), "the spelling, in full", .required = true}, {0}};

const Verb verb_games_separate = {.name = "games separate",
                                  .summary =
                                      "Part a spelling from the player to whom it was joined",
                                  .example = "spearhit games separate Annie",
                                  .operand = "player",
                                  .flags = VERB_PRIVATE,
                                  .options = OPTIONS(options, collection_options),
                                  .answer = "{name: string}",
                                  .run = run};
