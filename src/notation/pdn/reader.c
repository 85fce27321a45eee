#include "notation/move_text.h"
#include "notation/pdn/build.h"

#include <stdlib.h>
#include <string.h>

struct PdnReader {
    const char *name;
    const Rules *rules;
    size_t games;
    GameText game;
    Window window;
};

PdnReader *pdn_reader_create(const Source *source, const Rules *rules, Error *error) {
    PdnReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_out_of_memory(error);
        return NULL;
    }
    reader->name = source->name;
    reader->rules = rules;
    if (window_open(&reader->window, source, error))
        return reader;
    pdn_reader_destroy(reader);
    return NULL;
}

void pdn_reader_destroy(PdnReader *reader) {
    if (!reader)
        return;
    window_close(&reader->window);
    game_text_free(&reader->game);
    free(reader);
}

static ReadStatus refuse(const PdnReader *reader, const BuildFailure *failure, const char *doubt,
                         Error *error) {
    Text message = {0};
    text_format(&message, "%s:%zu: game %zu", reader->name, failure->line, reader->games);
    if (failure->ply != UNNUMBERED)
        text_format(&message, ", move %d%s", failure->ply / 2 + 1,
                    failure->in_variation ? " of a variation" : "");
    text_format(&message, ": %s", failure->error.message);
    if (doubt && failure->not_legal)
        text_format(&message, " (%s)", doubt);
    error_set(error, failure->error.kind, "%s", text_string(&message));
    text_free(&message);
    return failure->error.kind == ERROR_INPUT ? READ_BAD_GAME : READ_FAILED;
}

// Takes the first reading under which the whole game is legal, or blames the one that got furthest.
static ReadStatus read_game(const PdnReader *reader, Tree *tree, Origin *origin, Error *error) {
    BuildFailure furthest = {.line = reader->game.line, .ply = UNNUMBERED};
    if (reader->game.too_large) {
        furthest.line = reader->game.fault_line;
        furthest.error = reader->game.fault;
        return refuse(reader, &furthest, NULL, error);
    }
    Readings readings;
    if (!readings_find(&reader->game, reader->rules, &readings, &furthest.error))
        return refuse(reader, &furthest, NULL, error);
    for (int i = 0; i < readings.count && (i == 0 || furthest.not_legal); i++) {
        BuildFailure failure;
        if (tree_build(&reader->game, readings.items[i], tree, &failure)) {
            origin->assumption = readings.items[i].assumption;
            return READ_GAME;
        }
        if (i == 0 || failure.token > furthest.token)
            furthest = failure;
    }
    return refuse(reader, &furthest, readings.doubt, error);
}

ReadStatus pdn_read(PdnReader *reader, Tree *tree, Origin *origin, Error *error) {
    bool found = game_text_read(&reader->window, &reader->game);
    const Error *failure = &reader->window.failure;
    *origin = (Origin){.number = reader->games += found,
                       .line = reader->game.line,
                       .ignored = reader->game.ignored,
                       .bytes_read = window_bytes_read(&reader->window)};
    if (failure->kind == ERROR_NONE)
        return found ? read_game(reader, tree, origin, error) : READ_END;
    error_set(error, failure->kind, "%s", failure->message);
    return READ_FAILED;
}

bool pdn_parse(const char *text, const Rules *rules, Tree *tree, Error *error) {
    Span unread = {text, strlen(text)};
    Source source = source_from_span(&unread, "the text");
    PdnReader *reader = pdn_reader_create(&source, rules, error);
    Origin origin;
    ReadStatus status = reader ? pdn_read(reader, tree, &origin, error) : READ_FAILED;
    pdn_reader_destroy(reader);
    if (status == READ_END)
        error_set(error, ERROR_INPUT, "the text holds no game");
    return status == READ_GAME;
}
