// Running a request and sending its answer.
#include "requests/request.h"

#include "base/files.h"
#include "requests/game_options.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool check_arguments(const Request *request, const Verb *verb, Error *error) {
    if (request->remote && (verb->flags & VERB_LOCAL))
        return error_set(error, ERROR_USAGE, "'%s' runs only from the command line", verb->name);
    for (size_t i = 0; i < request->argument_count; i++) {
        const Argument *argument = &request->arguments[i];
        const Option *option = verb_option(verb, argument->name);
        if (!option)
            return error_set(error, ERROR_USAGE, "'%s' has no option --%.60s", verb->name,
                             argument->name);
        if (option->type == OPTION_PATH && request->remote)
            return error_set(error, ERROR_USAGE, "--%s names a file, which a page may not do",
                             argument->name);
    }
    const Option *option;
    for (size_t i = 0; (option = verb_option_at(verb, i)); i++) {
        const char *value = request_text(request, option->name);
        // An operand is typed without dashes, so it is named without them.
        const char *prefix = verb->operand && !strcmp(verb->operand, option->name) ? "the " : "--";
        if (!value && option->required)
            return error_set(error, ERROR_USAGE, "'%s' needs %s%s, as in: %s", verb->name, prefix,
                             option->name, verb->example);
        if (value && !option_check(option, prefix, value, error))
            return false;
    }
    return true;
}

static bool run(Request *request, const Verb *verb, Error *error) {
    if (verb->run)
        return verb->run(request, error);
    Game game;
    if (!request_game(request, &game, error))
        return false;
    bool done = verb->run_game(request, &game, error);
    game_free(&game);
    return done;
}

static bool run_with_input(Request *request, const Verb *verb, Error *error) {
    if (!(verb->flags & VERB_READS_FILE))
        return run(request, verb, error);
    const char *text = request_text(request, "text");
    bool has_file = request->input || request->files.count;
    if (text && has_file)
        return error_set(error, ERROR_USAGE, "give a file or --text, not both");
    if (!text && !has_file && !(verb->flags & VERB_FILE_OPTIONAL))
        return error_set(error, ERROR_USAGE, "'%s' needs a file, or - for standard input",
                         verb->name);
    if (!text)
        return run(request, verb, error);

    Span unread = {text, strlen(text)};
    Source source = source_from_span(&unread, "text");
    request->input = &source;
    bool done = run(request, verb, error);
    request->input = NULL;
    return done;
}

bool request_run(Request *request, const Verb *verb, Error *error) {
    request->verb = verb;
    bool done = check_arguments(request, verb, error) && run_with_input(request, verb, error) &&
                request_send(request, error);
    text_free(&request->out);
    request->out = (Text){0};
    for (int kind = 0; kind < RESOURCE_KINDS; kind++)
        for (int i = 0; i < RULES_COUNT; i++)
            resource_release(request->borrowed[kind][i]);
    memset(request->borrowed, 0, sizeof request->borrowed);
    return done;
}

static bool visit_file(Request *request, const char *path, Source source, InputVisitor *visit,
                       void *context, Error *error) {
    bool piped = strcmp(path, "-") == 0;
    File *file = piped ? NULL : file_open(path, error);
    if (!piped && !file) {
        error->kind = ERROR_INPUT;
        return false;
    }
    source = piped ? source : file_source(file);
    request->input = &source;
    bool done = visit(request, context, error);
    request->input = NULL;
    file_close(file);
    return done;
}

bool request_each_file(Request *request, InputFiles files, InputVisitor *visit, void *context,
                       Error *error) {
    for (size_t i = 0; i < files.count; i++) {
        if (!visit_file(request, files.paths[i], files.standard_input, visit, context, error)) {
            if (error->kind != ERROR_INPUT)
                return false;
            request_problem(request, error);
        }
        if (progress_cancelled(&request->progress))
            return error_interrupted(error);
    }
    return true;
}

void *request_resource(Request *request, ResourceKind kind, const Rules *rules, Error *error) {
    Resource **held = &request->borrowed[kind][rules - rules_all];
    if (!*held)
        *held =
            resources_borrow(request->session->resources, kind, rules, &request->progress, error);
    return *held ? (*held)->value : NULL;
}

bool request_send(Request *request, Error *error) {
    return text_check(&request->out, error) &&
           (request->out.length == 0 || sink_drain(&request->output, &request->out, error));
}

bool request_end_line(Request *request, Error *error) {
    text_add_char(&request->out, '\n');
    return request_send(request, error);
}

bool request_send_error(Request *request, const Error *failure, Error *error) {
    static const char *const kinds[] = {"none", "input", "usage", "system", "cancelled"};
    Text line = {0};
    json_begin_object(&line, NULL);
    json_string(&line, "error", failure->message);
    json_string(&line, "kind", kinds[failure->kind]);
    json_end_object(&line);
    text_add_char(&line, '\n');
    text_truncate(&request->out, 0);
    bool sent = text_check(&line, error) && sink_drain(&request->output, &line, error);
    text_free(&line);
    return sent;
}

void request_found_nothing(Request *request, const char *sentence) {
    request->found_nothing = true;
    if (!request->style.json)
        text_format(&request->out, "%s\n", sentence);
}

void request_note(Request *request, const char *format, ...) {
    if (!request->on_message)
        return;
    char message[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    request->on_message(request->message_context, message);
}

void request_problem(Request *request, const Error *problem) {
    request->problems++;
    request_note(request, "%s", problem->message);
}
