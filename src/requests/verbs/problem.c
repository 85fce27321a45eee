#include "notation/diagram.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/note_text.h"
#include "puzzles/heading.h"
#include "puzzles/problem_report.h"
#include "puzzles/worksheet.h"
#include "requests/game_options.h"
#include "requests/records.h"
#include "requests/search_options.h"
#include "requests/tables_options.h"
#include "tree/edit.h"

#include <stdlib.h>

enum { DEFAULT_NODES = 2000000 };

typedef enum { TO_PDN, TO_HTML } ProblemFormat;

typedef struct {
    Request *request;
    Worksheet sheet;
    RecordWriter writer;
} ProblemRequest;

static bool write_json(Request *request, const Problem *problem, Error *error) {
    Tree puzzle = {0};
    Text pdn = {0};
    json_begin_object(&request->out, NULL);
    record_tags_json(&request->out, problem->tree);
    problem_json(&request->out, problem);
    bool solved = problem_is_solved(problem);
    bool done = !solved || problem_to_puzzle(problem, &puzzle, &(PuzzleLabel){0}, error);
    if (solved && done) {
        pdn_write(&pdn, &puzzle);
        json_take_text(&request->out, "pdn", &pdn);
    } else {
        json_null(&request->out, "pdn");
    }
    json_end_object(&request->out);
    tree_free(&puzzle);
    return done && request_end_line(request, error);
}

// A problem that cannot be set is refused, and one that can but is unsound is named.
static bool write_puzzle(ProblemRequest *job, const Problem *problem, const char *place,
                         Error *error) {
    Request *request = job->request;
    bool solved = problem_is_solved(problem);
    Text flaw = {0};
    for (size_t i = 0; !problem->sound && !flaw.length && i < problem->findings.count; i++)
        if (problem->findings.items[i].is_flaw)
            finding_format(&flaw, problem, &problem->findings.items[i]);
    if (!solved)
        error_set(error, ERROR_INPUT, "the problem is left out. %s", text_string(&flaw));
    else if (!problem->sound)
        request_note(request, "%s: the problem is unsound. %s", place, text_string(&flaw));
    text_free(&flaw);
    Tree puzzle = {0};
    PuzzleLabel label;
    bool done = solved && problem_to_puzzle(problem, &puzzle, &label, error);
    if (done && job->sheet.html)
        worksheet_add(&job->sheet, &request->out, &puzzle, &label);
    else if (done)
        done = records_write(&job->writer, &puzzle, error);
    tree_free(&puzzle);
    return done;
}

static void write_report(Request *request, const Problem *problem, const char *place) {
    const Tree *tree = problem->tree;
    const char *composer = puzzle_composer(tree);
    text_format(&request->out, "%s%s%s\n", place, composer ? ", by " : "",
                composer ? composer : "");
    if (request->style.terminal)
        diagram_format(&request->out, tree_node(tree, ROOT_NODE)->position,
                       (DiagramStyle){.notation = tree->notation, .colour = request->style.colour});
    problem_report(&request->out, problem, request->style.width);
    text_add(&request->out, request->input ? "\n" : "");
}

// `place` names the problem to the user.
static bool answer(ProblemRequest *job, Tree *tree, Game *game, const char *place, Error *error) {
    Request *request = job->request;
    Problem problem = {
        .limits = request_limits(request, 0), .goal = heading_goal(tree), .tree = tree};
    if (!problem.limits.nodes && !problem.limits.depth && problem.limits.seconds <= 0)
        problem.limits.nodes = DEFAULT_NODES;
    if (request_text(request, "goal"))
        problem.goal = request_int(request, "goal") == GOAL_WIN ? GOAL_WIN : GOAL_SAVE;
    else if (tree_tag(tree, "Goal") && !puzzle_read_goal(tree, &problem.goal, error))
        return false;
    if (!(problem.engine = request_engine(request, tree->rules, error)))
        return false;
    engine_clear(problem.engine);
    heading_credit(tree);
    if (request_text(request, "title"))
        tree_set_tag(tree, "Title", request_text(request, "title"));
    if (request_text(request, "composer"))
        tree_set_tag(tree, "Composer", request_text(request, "composer"));
    tree_rename_squares(tree, request_notation(request, tree->notation));

    bool done = problem_check(&problem, game, error);
    if (done && request->style.json)
        done = write_json(request, &problem, error);
    else if (done && request_text(request, "to"))
        done = write_puzzle(job, &problem, place, error);
    else if (done)
        write_report(request, &problem, place);
    free(problem.findings.items);
    return done && request_send(request, error);
}

static bool visit_record(void *context, Tree *tree, const Origin *origin, Error *error) {
    ProblemRequest *job = context;
    Game game = game_start(tree->rules, tree_node(tree, ROOT_NODE)->position);
    game.king_moves_limit = request_int_or(job->request, "king-moves", game.king_moves_limit);
    Text place = {0};
    text_format(&place, "%s:%zu: problem %zu", job->request->input->name, origin->line,
                origin->number);
    bool done = position_equal(game.position, rules_start(tree->rules))
                    ? error_set(error, ERROR_INPUT,
                                "it is a game from the start, and a problem needs a FEN")
                    : answer(job, tree, &game, text_string(&place), error);
    if (!done && error->kind == ERROR_INPUT) {
        error_prefix(error, "%s", text_string(&place));
        request_problem(job->request, error);
        done = true;
    }
    text_free(&place);
    game_free(&game);
    return done;
}

static bool read_line(const Request *request, Game *game, Tree *tree, Error *error) {
    size_t before = game->history.count;
    const char *line = request_text(request, "line");
    if (!tree_start(tree, game->rules, game->position, error))
        return false;
    tree->notation = request_notation(request, notation_of(game->rules));
    if (line && !line_play(game, line, tree->notation, error))
        return error_prefix(error, "in --line");
    int node = ROOT_NODE;
    for (size_t i = before; i < game->history.count; i++)
        node = tree_follow_move(tree, node, game->history.items[i].move);
    while (game->history.count > before)
        game_undo(game);
    return tree_check(tree, error);
}

static bool check_position(ProblemRequest *job, Error *error) {
    Game game;
    if (!request_game(job->request, &game, error))
        return false;
    Tree tree = {0};
    bool done = read_line(job->request, &game, &tree, error) &&
                answer(job, &tree, &game, fen_of(game.position).text, error);
    tree_free(&tree);
    game_free(&game);
    return done;
}

static bool run(Request *request, Error *error) {
    bool has_position = request_text(request, "fen") || request_text(request, "moves");
    if (request->input ? has_position || request_text(request, "line") : !has_position)
        return error_set(error, ERROR_USAGE,
                         "give either a file of problems, or a position with --fen or --moves");
    ProblemRequest job = {request,
                          {.html = request_int(request, "to") == TO_HTML},
                          .writer = {request, {.format = FORMAT_PDN}, -1}};
    bool done = request->input ? records_read(request, visit_record, &job, error)
                               : check_position(&job, error);
    request_report_damage(request);
    if (done)
        worksheet_close(&job.sheet, &request->out);
    text_free(&job.sheet.answers);
    return done;
}

static const Option options[] = {
    {"line", OPT_TEXT("\"19-15 ...\""), "the composer's solution, with both sides' moves"},
    {"goal", OPT_ONE_OF("win", "save", "draw"),
     "what the side to move must do (default: as the problem says, or win)"},
    {"to", OPT_ONE_OF("pdn", "html"), "write puzzles, or a sheet to print, in place of the report"},
    {"title", OPT_TEXT("TEXT"), "the sheet's title"},
    {"composer", OPT_TEXT("NAME"), "the composer's name"},
    NOTATION_OPTION,
    {0}};

const Verb verb_problem = {
    .name = "problem",
    .summary = "Check a composed problem and its solution",
    .details = "Each problem in a file is a game with a FEN, whose moves are the solution. --time, "
               "--depth and --nodes are for each of the several searches that a problem needs.",
    .example = "spearhit problem --moves \"11-16 23-18 16-20 24-19 8-11\" --line \"19-15 10x19 "
               "18-14\"",
    .operand = "file",
    .flags = VERB_READS_FILE | VERB_FILE_OPTIONAL,
    .options = OPTIONS(options, game_options, record_input_options, search_options),
    .answer =
        "{tags: Tags, rules: Rules, fen: Fen, goal: 'win' | 'save', verdict: Verdict, "
        "sound: bool, exact: bool (whether sound is certain), keys: [Move], keys_exact: bool, "
        "solution: [Move], flaws: [ProblemFinding{index: int (of the solution's move, from 0), "
        "kind: 'no-solution' | 'spoils' | 'missed-defence' | 'dual' | 'possible-dual' | "
        "'stronger-defence' | 'idle', exact: bool, moves: [Move] (to play there instead), "
        "line: [Move] (from the start), squares: [Square], text: string}], "
        "remarks: [ProblemFinding], pdn: string? (as a puzzle, if the solution works)}",
    .run = run};
