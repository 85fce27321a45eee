#include "repertoire/repertoire.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "tree/edit.h"

typedef struct {
    Request *request;
    const Game *game;
    RecordWriter writer;
    bool placed;
} LineAddition;

static bool suits(const Request *request, const Tree *chart) {
    const char *name = request_text(request, "chart");
    Text scratch = {0};
    bool named = !name || string_equal_folded(name, chart_title(chart, &scratch));
    text_free(&scratch);
    Side side;
    return named && (!repertoire_side_of(chart, &side) ||
                     (int)side == request_int_or(request, "side", (int)side));
}

static bool write_json(Request *request, const Tree *chart, int end, size_t added, Error *error) {
    Text pdn = {0};
    pdn_write(&pdn, chart);
    json_begin_object(&request->out, NULL);
    json_integer(&request->out, "added", (int64_t)added);
    json_integer(&request->out, "node", tree_place_of(chart, end));
    json_take_text(&request->out, "pdn", &pdn);
    json_end_object(&request->out);
    return request_end_line(request, error);
}

static bool visit_chart(void *context, Tree *chart, const Origin *origin, Error *error) {
    (void)origin;
    LineAddition *job = context;
    Request *request = job->request;
    size_t before = chart->nodes.count;
    int end =
        !job->placed && suits(request, chart) ? repertoire_add_line(chart, job->game) : NO_NODE;
    job->placed |= end != NO_NODE;
    if (end != NO_NODE && request_text(request, "side"))
        tree_set_tag(chart, REPERTOIRE_TAG, side_keys[request_int(request, "side")]);
    if (!tree_check(chart, error))
        return false;
    if (!request->style.json)
        return records_write(&job->writer, chart, error);
    return end == NO_NODE || write_json(request, chart, end, chart->nodes.count - before, error);
}

static bool start_chart(LineAddition *job, Error *error) {
    const char *name = request_text(job->request, "chart");
    Tree chart;
    bool done = tree_start(&chart, job->game->rules, rules_start(job->game->rules), error);
    if (done) {
        tree_set_tag(&chart, "Chart", name ? name : "My repertoire");
        done = visit_chart(job, &chart, NULL, error);
    }
    tree_free(&chart);
    return done;
}

static bool answer(Request *request, const Game *game, Error *error) {
    LineAddition job = {request, game, records_begin(request), false};
    if (!request_text(request, "to"))
        job.writer.output.format = FORMAT_CHART;
    if (!game->history.count)
        return error_set(error, ERROR_USAGE, "give the line to add with --moves");
    if (!(request->input ? records_read(request, visit_chart, &job, error)
                         : start_chart(&job, error)))
        return false;
    if (!job.placed)
        return error_set(error, ERROR_INPUT,
                         "the line was not added: no chart%s%s has any of its positions under the "
                         "rules %s",
                         request_text(request, "chart") ? " of that name" : "",
                         request_text(request, "side") ? " for that side" : "", game->rules->name);
    return request->style.json || records_end(&job.writer, error);
}

static const Option options[] = {
    {"side", OPT_CHOICE(side_keys), "the side that you play, which the chart then records"},
    {"chart", OPT_TEXT("NAME"), "the chart to add it to, or the name of a new one"},
    {0}};

const Verb verb_repertoire_add = {
    .name = "repertoire add",
    .summary = "Add a line to your own charts, and write them out",
    .details = "The line joins the first chart that has one of its positions. With no file, it "
               "starts a new chart.",
    .example = "spearhit repertoire add mine.chart --moves \"11-16 22-18 8-11\" --out mine.chart",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_FILE_OPTIONAL,
    .options = OPTIONS(options, game_options, record_output_options),
    .answer = "{added: int (moves that were new), node: int (the line's end, counting the chart's "
              "moves as PDN nests them, main line first), pdn: string (that chart)}",
    .run_game = answer};
