// Opening a collection is what brings the page's saved games into it.
#include "requests/collection_options.h"

static bool run(Request *request, Error *error) {
    bool erase = request_flag(request, "erase");
    Collection *collection = request_collection(request, error);
    bool done = collection && (!erase || collection_erase(collection, error));
    collection_close(collection);
    json_begin_object(&request->out, NULL);
    json_bool(&request->out, "erased", erase);
    json_end_object(&request->out);
    return done && request_end_line(request, error);
}

static const Option options[] = {
    {"erase", OPT_FLAG, "remove it all, as its profile is about to be deleted"}, {0}};

const Verb verb_page_collection = {.name = "page collection",
                                   .summary = "Bring a collection up to date with the saved games",
                                   .example = "spearhit page collection",
                                   .flags = VERB_UNLISTED | VERB_PRIVATE,
                                   .options = OPTIONS(options, collection_options),
                                   .answer = "{erased: bool}",
                                   .run = run};
