// The one place where a verb reads games from its input and writes them in the format of --to.
#pragma once

#include "charts/games.h"
#include "requests/request.h"

extern const Option record_input_options[];  // --rules, --encoding, --repair and --partial
extern const Option record_output_options[]; // --to and --notation

// Returns false to stop with an error. To keep the tree, copy the struct and zero `*tree`;
// whatever is left there is freed.
typedef bool RecordVisitor(void *context, Tree *tree, const Origin *origin, Error *error);

// Visits each game of the request's input in turn. Bad games go to `request_problem`, what was
// assumed goes to `request_note`, and an input with no game at all is refused. It reports no
// progress: a visitor can, from `origin->bytes_read` and `request->input->size`.
bool records_read(Request *request, RecordVisitor *visit, void *context, Error *error);

typedef struct {
    Request *request;
    GameOutput output;
    int notation; // from --notation, or -1 to leave each game's own
} RecordWriter;

// Takes the format from --to, PDN by default. Writes nothing yet.
RecordWriter records_begin(Request *request);
// Gives a tree the square names asked for. Its notes change too in print, but never in a file that
// is read back, since a number in a note may be taken for a square wrongly.
void records_set_notation(const RecordWriter *writer, Tree *tree);
// Writes one game and sends it.
bool records_write(RecordWriter *writer, const Tree *tree, Error *error);
bool records_end(RecordWriter *writer, Error *error);

// Adds the field `refused` if the game is one that --partial has kept up to its fault.
void record_refusal_json(Text *out, const Origin *origin);
// Adds the field `tags` to the JSON object under way.
void record_tags_json(Text *out, const Tree *tree);
