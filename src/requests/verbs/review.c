#include "coach/review/queue.h"
#include "repertoire/departure.h"
#include "requests/book_options.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "requests/repertoire_options.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"

typedef enum { SHAPE_JSON, SHAPE_REPORT, SHAPE_RECORD } ReviewShape;

typedef struct {
    Request *request;
    ReviewShape shape;
    RecordWriter writer;
    ReviewQueue *queue;
    int king_moves_limit; // or KING_MOVES_BY_RULES
    size_t delivered;
    Book *own_charts;      // from --repertoire, or NULL
    Repertoire repertoire; // made of them, for the rules of the last game
} ReviewRequest;

// A file that goes into a pipe or another file comes out as a file. A person gets the report.
static bool choose_shape(ReviewRequest *job, Error *error) {
    Request *request = job->request;
    bool wants_record = request_text(request, "to");
    bool wants_report = request_flag(request, "report");
    if (wants_record && wants_report)
        return error_set(error, ERROR_USAGE, "give --to or --report, not both");
    bool for_person = wants_report || request->style.terminal || !request->input;
    job->shape = request->style.json           ? SHAPE_JSON
                 : for_person && !wants_record ? SHAPE_REPORT
                                               : SHAPE_RECORD;
    return true;
}

static Engine *const *lend_engines(void *context, const Rules *rules, int count, Error *error) {
    return request_engines(((ReviewRequest *)context)->request, rules, count, error);
}

static bool compare_with_repertoire(ReviewRequest *job, Review *review, Error *error) {
    Repertoire *repertoire = &job->repertoire;
    if (repertoire->rules != review->tree.rules) {
        Side side = repertoire->side;
        repertoire_free(repertoire);
        if (!repertoire_build(repertoire, job->own_charts, review->tree.rules, side, error))
            return false;
    }
    return repertoire_remark(review, repertoire, error);
}

static bool deliver(void *context, Review *review, Error *error) {
    ReviewRequest *job = context;
    Request *request = job->request;
    Text *out = &request->out;
    if (job->own_charts && !compare_with_repertoire(job, review, error))
        return false;
    switch (job->shape) {
    case SHAPE_JSON:
        json_begin_object(out, NULL);
        record_tags_json(out, &review->tree);
        review_json(out, review);
        json_end_object(out);
        return request_end_line(request, error);
    case SHAPE_REPORT:
        text_add(out, job->delivered++ ? "\n\n" : "");
        review_report(out, review,
                      (ReportStyle){request->style.colour, request->style.width, !request->input});
        return request_send(request, error);
    default:
        return review_annotate(review, error) && records_write(&job->writer, &review->tree, error);
    }
}

static bool add_game(void *context, Tree *tree, const Origin *origin, Error *error) {
    ReviewRequest *job = context;
    const Source *input = job->request->input;
    records_set_notation(&job->writer, tree);
    Review review;
    bool going = review_start(&review, tree, job->king_moves_limit, error);
    review.reader = request_int_or(job->request, "side", NO_READER);
    if (going) {
        double share = origin && input->size ? (double)origin->bytes_read / (double)input->size : 0;
        going = review_queue_add(job->queue, &review, share, error);
    } else if (origin && error->kind == ERROR_INPUT) {
        error_prefix(error, "%s:%zu", input->name, origin->line);
        request_problem(job->request, error);
        going = true;
    }
    review_free(&review);
    return going;
}

static bool add_typed_game(ReviewRequest *job, Error *error) {
    Game game;
    if (!request_game(job->request, &game, error))
        return false;
    Tree tree = {0};
    bool added = tree_from_game(&tree, &game, error) && add_game(job, &tree, NULL, error);
    tree_free(&tree);
    game_free(&game);
    return added;
}

static bool check_subject(const Request *request, Error *error) {
    bool has_moves = request_text(request, "moves");
    if (request->input && (has_moves || request_text(request, "fen")))
        return error_set(error, ERROR_USAGE, "give a file or --fen and --moves, not both");
    return request->input || has_moves ||
           error_set(error, ERROR_USAGE,
                     "'review' needs a file, - for standard input, or --moves; "
                     "'analyze' judges a single position");
}

// What was read before a file failed is still reviewed.
static bool review_all(ReviewRequest *job, Error *error) {
    Request *request = job->request;
    bool read =
        request->input ? records_read(request, add_game, job, error) : add_typed_game(job, error);
    if (!read && error->kind != ERROR_INPUT)
        return false;
    Error later;
    if (review_queue_finish(job->queue, &later) && records_end(&job->writer, &later))
        return read;
    if (read)
        *error = later;
    return false;
}

static bool run(Request *request, Error *error) {
    ReviewRequest job = {.request = request,
                         .writer = records_begin(request),
                         .king_moves_limit =
                             request_int_or(request, "king-moves", KING_MOVES_BY_RULES)};
    ReviewPlan plan = {.limits = request_limits(request, 0),
                       .threads = request_threads(request),
                       .progress = &request->progress,
                       .engines = lend_engines,
                       .deliver = deliver,
                       .context = &job};
    if (!check_subject(request, error) || !choose_shape(&job, error) ||
        !request_repertoire(request, &job.own_charts, &job.repertoire.side, error))
        return false;
    plan.book = request_book(request, error);
    job.queue = plan.book ? review_queue_create(&plan, error) : NULL;
    bool done = job.queue && review_all(&job, error);
    review_queue_destroy(job.queue);
    repertoire_free(&job.repertoire);
    book_close(job.own_charts);
    request_report_damage(request);
    return done;
}

static const Option review_options[] = {
    {"report", OPT_FLAG, "write the coach's report, even into a pipe or a file",
     .sets_format = true},
    {"side", OPT_CHOICE(side_keys),
     "the side that you had, so that the coach speaks to you and gives the game's lesson"},
    {0}};

const Verb verb_review = {
    .name = "review",
    .summary = "Mark the mistakes in games, and say what should have been played",
    .details = "A terminal gets the coach's report; a pipe or a file gets annotated PDN. With no "
               "file, the game in --moves is reviewed. --time, --depth and --nodes are for each "
               "position; without them, the fewer the games, the deeper the look.",
    .example = "spearhit review games.pdn --out annotated.pdn",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_FILE_OPTIONAL,
    .options = OPTIONS(review_options, record_output_options, game_options, search_options,
                       book_options, repertoire_options),
    .answer = "{tags: Tags, rules: Rules, fen: Fen, result: Result?, opening: {name: string?, "
              "reversed: bool, plies: int, chart: string, variation: string}?, decisive: int?, "
              "summary: [Remark{kind: 'lesson' | 'opening' | 'outcome' | 'mistake' | 'better' | "
              "'simpler' "
              "| 'praise', text: string, index: int, fen: Fen, line: [Move], term: string?, "
              "sketch: Sketch{ply: int (the moves of the line to play first), rings: [Square], "
              "arrows: [[Square]]}}], "
              "moves: [ReviewedMove{move: Move, side: Side, fen: Fen, best: Move, "
              "score: Score (for the side that moved), best_score: Score, verdict: Verdict, "
              "best_verdict: Verdict, chance: number, depth: int, mark: Mark, terms: [string], "
              "remarks: [Remark]}]}",
    .run = run};
