#include "drill/homework.h"
#include "requests/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {"problem", "win", "save", "line", "ending"};

static const Option options[] = {
    {"code", OPT_TEXT("CODE"), "a link's code to read; without it, one is written"},
    {"id", OPT_INT(0, LINK_IDS - 1), "of the homework"},
    {"name", OPT_TEXT("NAME"), "of the homework, or with --outcomes of the pupil"},
    {"task", OPT_LIST("TEXT"), "a task, as KIND RULES SIDE FEN MOVES|TITLE"},
    {"outcomes", OPT_TEXT("DIGITS"),
     "for each task, 0 if not tried, 1 if missed, 2 if solved later and 3 if solved at once"},
    {"pupil", OPT_INT(0, LINK_IDS - 1), "tells him from others of his name"},
    {0}};

static bool parse_moves(HomeworkTask *task, const char *text, size_t length, Error *error) {
    Text moves = {0};
    text_add_bytes(&moves, text, length);
    Game game = game_start(task->rules, task->start);
    bool read =
        text_check(&moves, error) && line_play(&game, text_string(&moves), NOTATION_NUMERIC, error);
    for (; task->plies < MAX_DRILL_PLIES && (size_t)task->plies < game.history.count; task->plies++)
        task->moves[task->plies] = game.history.items[task->plies].move;
    game_free(&game);
    text_free(&moves);
    return read;
}

static bool parse_task(HomeworkTask *task, const char *text, Error *error) {
    char kind[8] = "", rules[32] = "", side[8] = "", fen[FEN_SIZE] = "";
    int used = 0;
    sscanf(text, "%7s %31s %7s %135[^ |]%n", kind, rules, side, fen, &used);
    while (task->kind < TASK_KINDS && strcmp(kind, kind_names[task->kind]) != 0)
        task->kind++;
    task->side = strcmp(side, side_key(BLACK)) == 0 ? BLACK : WHITE;
    const char *bar = strchr(text + used, '|');
    if (task->kind == TASK_KINDS || strcmp(side, side_key(task->side)) != 0 || !bar)
        return error_set(error, ERROR_USAGE, "'%.80s' is not a task", text);
    link_name_copy(task->title, bar + 1, TITLE_BYTES);
    task->rules = rules_find(rules, error);
    return task->rules && fen_parse(fen, &task->start, error) &&
           parse_moves(task, text + used, (size_t)(bar - text - used), error);
}

static bool write_link(Request *request, HomeworkLink *link, Error *error) {
    const char *outcomes = request_text(request, "outcomes");
    link->is_results = outcomes;
    link->id = request_int(request, "id");
    link->pupil = request_int(request, "pupil");
    link_name_copy(link->name, request_text(request, "name"), TITLE_BYTES);
    size_t count = outcomes ? strspn(outcomes, "0123") : 0;
    while (!outcomes && count <= MAX_TASKS && request_text_at(request, "task", count))
        count++;
    if (count < 1 || count > MAX_TASKS || (outcomes && outcomes[count]))
        return error_set(error, ERROR_USAGE, "give --code, or from 1 to %d tasks or outcomes",
                         MAX_TASKS);
    link->count = (int)count;
    for (size_t i = 0; i < count; i++) {
        if (outcomes)
            link->outcomes[i] = (TaskOutcome)(outcomes[i] - '0');
        else if (!parse_task(&link->tasks[i], request_text_at(request, "task", i), error))
            return error_prefix(error, "task %zu", i + 1);
    }
    Text code = {0};
    bool written = homework_link_write(&code, link, error);
    json_take_text(&request->out, "code", &code);
    return written;
}

static void add_task(Text *out, const HomeworkTask *task) {
    json_begin_object(out, NULL);
    json_string(out, "kind", kind_names[task->kind]);
    json_string(out, "rules", task->rules->name);
    json_string(out, "side", side_key(task->side));
    json_string(out, "fen", fen_of(task->start).text);
    line_json(out, "moves", task->rules, task->start, task->moves, (size_t)task->plies);
    json_string(out, "title", task->title);
    json_end_object(out);
}

static bool read_link(Request *request, HomeworkLink *link, Error *error) {
    if (!homework_link_read(request_text(request, "code"), link, error))
        return false;
    Text *out = &request->out;
    json_begin_object(out, link->is_results ? "results" : "homework");
    json_integer(out, "id", link->id);
    json_string(out, "name", link->name);
    if (link->is_results)
        json_integer(out, "pupil", link->pupil);
    json_begin_list(out, link->is_results ? "outcomes" : "tasks");
    for (int i = 0; i < link->count; i++) {
        if (link->is_results)
            json_integer(out, NULL, link->outcomes[i]);
        else
            add_task(out, &link->tasks[i]);
    }
    json_end_list(out);
    json_end_object(out);
    return true;
}

static bool run(Request *request, Error *error) {
    HomeworkLink *link = calloc(1, sizeof *link);
    if (!link)
        return error_out_of_memory(error);
    json_begin_object(&request->out, NULL);
    bool done = (request_text(request, "code") ? read_link : write_link)(request, link, error);
    json_end_object(&request->out);
    free(link);
    return done && request_end_line(request, error);
}

const Verb verb_page_homework = {
    .name = "page homework",
    .summary = "Write homework or a pupil's results as a link's code, or read one",
    .example = "spearhit page homework --id 7 --name Ann --outcomes 3102",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(options),
    .answer = "{code?: string, homework?: Homework{id: int, name: string, tasks: [HomeworkTask{"
              "kind: 'problem' | 'win' | 'save' | 'line' | 'ending', rules: Rules, side: Side, "
              "fen: Fen, moves: [Move], title: string}]}, "
              "results?: HomeworkResults{id: int, name: string, pupil: int, outcomes: [int]}}",
    .run = run};
