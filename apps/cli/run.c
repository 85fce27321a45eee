#include "cli/run.h"

#include "base/files.h"
#include "cli/catalogue.h"
#include "cli/console.h"
#include "cli/lines.h"
#include "cli/out_file.h"

#include <string.h>

static bool stop_if_interrupted(Error *error) {
    return !console_interrupted() || error_interrupted(error);
}

// The argument `--fen -`, if the verb was given it.
static Argument *piped_fen(Invocation *invocation) {
    for (size_t i = invocation->arguments.count; i-- > 0;) {
        Argument *argument = &invocation->arguments.items[i];
        if (strcmp(argument->name, "fen") == 0)
            return strcmp(argument->value, "-") == 0 ? argument : NULL;
    }
    return NULL;
}

static bool answer_line(Request *request, const Verb *verb, Argument *fen, const Lines *lines,
                        Error *error) {
    fen->value = text_string(&lines->line);
    if (lines->too_long)
        error_set(error, ERROR_INPUT, "it is longer than %d bytes", LINE_MOST_BYTES);
    else if (request_run(request, verb, error))
        return true;
    if (error->kind != ERROR_INPUT)
        return false;
    error_prefix(error, "line %zu", lines->number);
    Error problem = *error;
    request_problem(request, &problem);
    return !request->style.json || request_send_error(request, &problem, error);
}

static bool run_each_line(Request *request, const Verb *verb, Argument *fen, Error *error) {
    Lines lines = lines_open(console_input(), NULL);
    bool going = true, all_empty = true;
    for (bool found = true; going && found;) {
        going = lines_next(&lines, &found, error);
        if (going && found) {
            request->found_nothing = false;
            going = answer_line(request, verb, fen, &lines, error) && stop_if_interrupted(error);
            all_empty &= request->found_nothing;
        }
    }
    request->found_nothing = all_empty;
    lines_free(&lines);
    fen->value = "-";
    return going;
}

static bool run_on_file(Request *request, void *invocation, Error *error) {
    return request_run(request, ((Invocation *)invocation)->verb, error);
}

static bool run_all(Request *request, Invocation *invocation, Error *error) {
    const Verb *verb = invocation->verb;
    InputFiles files = {invocation->files.items, invocation->files.count, console_input()};
    if (verb->flags & VERB_GATHERS_FILES) {
        request->files = files;
        return request_run(request, verb, error);
    }
    if (files.count)
        return request_each_file(request, files, run_on_file, invocation, error);
    if (catalogue_is_command(verb))
        return request_run(request, verb, error);
    Argument *fen = piped_fen(invocation);
    return (fen ? run_each_line(request, verb, fen, error) : request_run(request, verb, error)) &&
           stop_if_interrupted(error);
}

static SameFile out_is_input(Invocation *invocation) {
    SameFile likeliest = piped_fen(invocation) ? file_is_same(NULL, invocation->out) : SAME_FILE_NO;
    for (size_t i = 0; i < invocation->files.count; i++) {
        const char *input = invocation->files.items[i];
        SameFile same = file_is_same(strcmp(input, "-") == 0 ? NULL : input, invocation->out);
        likeliest = same > likeliest ? same : likeliest;
    }
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        Argument argument = invocation->arguments.items[i];
        if (verb_option(invocation->verb, argument.name)->type == OPTION_PATH &&
            file_is_same(argument.value, invocation->out) == SAME_FILE_YES)
            return SAME_FILE_YES;
    }
    return likeliest;
}

static bool run_into_file(Request *request, Invocation *invocation, Error *error) {
    OutFile out;
    if (!out_file_open(&out, invocation->out, request, error))
        return false;
    bool done = run_all(request, invocation, error);
    bool stopped =
        !done && error->kind == ERROR_CANCELLED && (invocation->verb->flags & VERB_KEEPS_PARTIAL);
    bool whole = done && !request->problems && !console_interrupted();
    return out_file_close(&out, request, out_is_input(invocation), done || stopped, whole, error) &&
           done;
}

bool run_invocation(Invocation *invocation, Display *display, int *problems, Error *error) {
    if (!out_file_choose_format(invocation, error))
        return false;
    Text home = {0};
    Request request = {.session = session_create(folder_home(&home) ? home.data : NULL, error),
                       .arguments = invocation->arguments.items,
                       .argument_count = invocation->arguments.count,
                       .style = invocation->json ? (Style){.json = true} : console_style()};
    text_free(&home);
    if (!request.session)
        return false;
    display->filters_answers = !catalogue_is_command(invocation->verb);
    display_attach(display, &request);
    for (size_t i = 0; i < invocation->unused.count; i++)
        request_note(&request, "--%s has no effect on '%s'", invocation->unused.items[i].name,
                     invocation->verb->name);

    bool done = invocation->out ? run_into_file(&request, invocation, error)
                                : run_all(&request, invocation, error);
    *problems = request.problems;
    session_destroy(request.session);
    return done;
}
