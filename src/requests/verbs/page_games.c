// Whatever a player pastes or opens, be it PDN, a chart or a bare FEN, as a title and PDN a game.
#include "notation/chart/view.h"
#include "requests/records.h"

static bool write_game(void *context, Tree *tree, const Origin *origin, Error *error) {
    Request *request = context;
    Text scratch = {0};
    json_begin_object(&request->out, NULL);
    json_string(&request->out, "title", chart_title(tree, &scratch));
    json_string(&request->out, "rules", tree->rules->name);
    json_string(&request->out, "assumption", origin->assumption);
    text_truncate(&scratch, 0);
    pdn_write(&scratch, tree);
    json_string(&request->out, "pdn", text_string(&scratch));
    json_end_object(&request->out);
    bool done = text_check(&scratch, error) && request_end_line(request, error);
    text_free(&scratch);
    return done;
}

static bool run(Request *request, Error *error) {
    return records_read(request, write_game, request, error);
}

const Verb verb_page_games = {
    .name = "page games",
    .summary = "The games, charts or position in a file, each as PDN",
    .example = "spearhit page games games.pdn",
    .flags = VERB_UNLISTED | VERB_READS_FILE,
    .option_groups = (const Option *const[]){record_input_options, NULL},
    .run = run,
};
