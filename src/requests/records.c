#include "requests/records.h"

#include "notation/note_text.h"
#include "requests/game_options.h"

#include <string.h>

const Option record_input_options[] = {
    {"rules", OPT_RULES, "the rule set for games that name none, which is otherwise inferred"},
    {"encoding", OPT_TEXT("NAME"),
     "the file's encoding, such as koi8-r, which is otherwise detected"},
    {"repair", OPT_FLAG, "change a mistyped move where just one change makes the game legal"},
    {"partial", OPT_FLAG, "keep a refused game up to its fault"},
    {0}};

enum { KINDS_OF_ASSUMPTION = 8 };

// Each harmless kind of note is made once, as a file's games are mostly alike.
typedef struct {
    const char *assumptions[KINDS_OF_ASSUMPTION];
    bool ignored;
} GivenNotes;

static void note_origin(Request *request, const Origin *origin, GivenNotes *given) {
    const char *name = request->input->name;
    if (origin->ignored_line && !given->ignored)
        request_note(request, "%s:%zu: text outside any game is ignored", name,
                     origin->ignored_line);
    given->ignored |= origin->ignored_line != 0;
    for (const char *note = origin->notes; note && *note; note = strchr(note, '\n') + 1)
        request_note(request, "%s:%.*s", name, (int)strcspn(note, "\n"), note);
    const char **known = given->assumptions;
    while (*known && *known != origin->assumption &&
           known + 1 < given->assumptions + KINDS_OF_ASSUMPTION)
        known++;
    if (!origin->assumption || *known == origin->assumption)
        return;
    *known = origin->assumption;
    request_note(request, "%s:%zu: game %zu and any like it: %s", name, origin->line,
                 origin->number, *known);
}

// Reports a refused game, and gives what the user has asked to keep of it, or NULL.
static Tree *salvage(Request *request, Origin *origin, Error *problem) {
    RefusedGame *refused = origin->refused;
    bool repairable = refused && refused->repaired.nodes.count;
    if (repairable && request_flag(request, "repair")) {
        request_note(request, "%s:%zu: game %zu, move %d: %s is repaired to %s",
                     request->input->name, refused->line, origin->number, refused->repair_move,
                     refused->written.text, refused->repair.text);
        origin->refused = NULL;
        return &refused->repaired;
    }
    if (repairable && !request->remote && verb_option(request->verb, "repair"))
        error_set(problem, problem->kind, "%s (--repair makes the change)", problem->message);
    request_problem(request, problem);
    return refused && refused->before.nodes.count && request_flag(request, "partial")
               ? &refused->before
               : NULL;
}

static bool read_games(Request *request, GameReader *reader, RecordVisitor *visit, void *context,
                       Error *error) {
    GivenNotes given = {0};
    for (;;) {
        Tree tree = {0};
        Origin origin;
        ReadStatus status = game_read(reader, &tree, &origin, error);
        if (status == READ_FAILED)
            return false;
        if (status != READ_END || origin.number || (origin.notes && *origin.notes))
            note_origin(request, &origin, &given);
        if (status == READ_END && !origin.number)
            return error_set(error, ERROR_INPUT,
                             "%s: no game was found; one starts with a position, or with moves "
                             "such as 1. 11-15 22-18",
                             request->input->name);

        if (status == READ_END)
            return true;
        Tree *game = status == READ_GAME ? &tree : salvage(request, &origin, error);
        bool going = !game || visit(context, game, &origin, error);
        tree_free(&tree);
        if (!going)
            return false;
        if (progress_cancelled(&request->progress))
            return error_interrupted(error);
    }
}

bool records_read(Request *request, RecordVisitor *visit, void *context, Error *error) {
    Source source = *request->input;
    source.encoding = request_text(request, "encoding");
    GameReader *reader = game_reader_create(&source, request_rules(request, NULL), error);
    bool done = reader && read_games(request, reader, visit, context, error);
    game_reader_destroy(reader);
    return done;
}

const Option record_output_options[] = {
    {"to", OPT_CHOICE(game_format_names),
     "the format, where html is for printing and grid for a terminal"},
    NOTATION_OPTION,
    {0}};

RecordWriter records_begin(Request *request) {
    return (RecordWriter){.request = request,
                          .output = {(GameFormat)request_int_or(request, "to", FORMAT_PDN),
                                     request->style.width, request->style.colour,
                                     &request->progress, 0},
                          .notation = request_int(request, "notation")};
}

void records_set_notation(const RecordWriter *writer, Tree *tree) {
    GameFormat format = writer->output.format;
    if (writer->notation >= 0 && (format == FORMAT_HTML || format == FORMAT_GRID))
        tree_rename_squares(tree, (Notation)writer->notation);
    else if (writer->notation >= 0)
        tree->notation = (Notation)writer->notation;
}

static bool write_tree(RecordWriter *writer, const Tree *tree, Error *error) {
    return game_write(&writer->output, &writer->request->out, tree, error) &&
           request_send(writer->request, error);
}

bool records_write(RecordWriter *writer, const Tree *tree, Error *error) {
    if (writer->notation < 0 || writer->notation == (int)tree->notation)
        return write_tree(writer, tree, error);
    Tree shown = {0};
    bool written = tree_copy(&shown, tree, error);
    if (written)
        records_set_notation(writer, &shown);
    written = written && tree_check(&shown, error) && write_tree(writer, &shown, error);
    tree_free(&shown);
    return written;
}

bool records_end(RecordWriter *writer, Error *error) {
    game_write_end(&writer->output, &writer->request->out);
    return request_send(writer->request, error);
}

void record_refusal_json(Text *out, const Origin *origin) {
    const RefusedGame *refused = origin->refused;
    if (!refused)
        return;
    json_begin_object(out, "refused");
    json_integer(out, "line", (int64_t)refused->line);
    json_integer(out, "number", refused->move);
    json_string(out, "cause", refused->cause.message);
    if (refused->repaired.nodes.count) {
        Text pdn = {0};
        pdn_write(&pdn, &refused->repaired);
        json_begin_object(out, "repair");
        json_integer(out, "number", refused->repair_move);
        json_string(out, "written", refused->written.text);
        json_string(out, "meant", refused->repair.text);
        json_take_text(out, "pdn", &pdn);
        json_end_object(out);
    }
    json_end_object(out);
}

void record_tags_json(Text *out, const Tree *tree) {
    json_begin_object(out, "tags");
    for (size_t i = 0; i < tree->tags.count; i++)
        json_string(out, tree->tags.items[i].name, tree->tags.items[i].value);
    json_end_object(out);
}
