#include "requests/repertoire_options.h"

#include "base/files.h"
#include "requests/game_options.h"

#include <string.h>

const Option repertoire_options[] = {
    {"repertoire", OPT_PATH, "your own charts, to be told who left them first"},
    {"repertoire-text", OPT_TEXT("TEXT"), "the same, given as text"},
    {0}};

static void report_problem(void *request, const Error *problem) {
    request_problem(request, problem);
}

static bool find_side(const Request *request, const Book *book, const char *name, Side *side,
                      Error *error) {
    if (!book_chart_count(book))
        return error_set(error, ERROR_INPUT, "%s: no chart was found", name);
    if (request_text(request, "side")) {
        *side = (Side)request_int(request, "side");
        return true;
    }
    for (size_t i = 0; i < book_chart_count(book); i++)
        if (repertoire_side_of(book_chart(book, i)->tree, side))
            return true;
    return error_set(error, ERROR_USAGE,
                     "%s does not say which side you play: give --side, or add the line "
                     "[" REPERTOIRE_TAG " \"black\"] to the chart",
                     name);
}

Book *request_repertoire_from(Request *request, const Source *source, Side *side, Error *error) {
    BookProblems problems = {report_problem, request};
    Book *book = book_open(source, request_rules(request, NULL), problems, error);
    if (!book || find_side(request, book, source->name, side, error))
        return book;
    book_close(book);
    return NULL;
}

bool request_repertoire(Request *request, Book **book, Side *side, Error *error) {
    const char *path = request_text(request, "repertoire");
    const char *text = request_text(request, "repertoire-text");
    *book = NULL;
    if (path && text)
        return error_set(error, ERROR_USAGE, "give --repertoire or --repertoire-text, not both");
    if (!path && !text)
        return true;
    File *file = path ? file_open(path, error) : NULL;
    if (path && !file)
        return false;
    Span span = {text, text ? strlen(text) : 0};
    Source source = file ? file_source(file) : source_from_span(&span, "the repertoire");
    *book = request_repertoire_from(request, &source, side, error);
    file_close(file);
    return *book;
}
