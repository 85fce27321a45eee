// A request is a verb and named text arguments. Its answer is JSON, an object a line, or text for
// people. The command line, the server, the browser's worker and the library all carry these.
//
// A verb is one file, verbs/NAME.c, that defines `const Verb verb_NAME`; the build lists them. It
// declares its arguments (option.h) and its answer (answer_types.h), and the target `contract`
// writes the reference page and the types for other languages from those declarations.
#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "base/stream.h"
#include "requests/option.h"
#include "requests/session.h"
#include "rules/game.h"

typedef struct {
    const char *name;
    const char *value; // "" for a flag
} Argument;

typedef struct {
    bool json;
    bool terminal; // a person is watching: boards are wanted
    bool colour;
    int width; // of the terminal, or 0
} Style;

typedef struct Verb Verb;

// The files that a command line names.
typedef struct {
    const char *const *paths; // "-" is standard input
    size_t count;
    Source standard_input;
} InputFiles;

typedef struct {
    Session *session;
    const Argument *arguments;
    size_t argument_count;
    bool remote;         // from a page: no paths and no local verbs
    const Source *input; // for a verb that reads a file; if NULL, the argument `text` is read
    InputFiles files;    // in place of `input`, for VERB_GATHERS_FILES
    Style style;
    Sink output;
    Progress progress;
    // May be NULL. Hears notes such as what was assumed, and problems that did not stop the work.
    void (*on_message)(void *context, const char *message);
    void *message_context;

    // The rest belongs to `request_run`, and starts as zero.
    const Verb *verb;
    Text out;           // what the verb has written and not yet sent
    int problems;       // how many `request_problem` has reported
    bool found_nothing; // the verb's text says only that, so it must not replace a file
    Resource *borrowed[RESOURCE_KINDS][RULES_COUNT];
} Request;

typedef enum {
    VERB_READS_FILE = 1,     // its operand is a file, which arrives as `input`
    VERB_LOCAL = 2,          // writes files or runs for hours, so it is refused from a page
    VERB_UNLISTED = 4,       // serves the page, and is left out of the command line's help
    VERB_FILE_OPTIONAL = 8,  // with VERB_READS_FILE: `input` is NULL if no file was given
    VERB_KEEPS_PARTIAL = 16, // what it writes once cancelled is a whole answer, so --out keeps it
    VERB_PRIVATE = 32,       // reads or changes the user's data, so the server asks for its token
    VERB_BULKY = 64,         // one request from a page may carry all the user's data
    VERB_INTERACTIVE = 128,  // a player waits for its short search, so analysis must not delay it
    VERB_GATHERS_FILES = 256 // with VERB_READS_FILE: it is run once for all the files
} VerbFlag;

struct Verb {
    const char *name;    // such as "moves" or "endgame probe"
    const char *summary; // one line
    const char *details; // may be NULL
    const char *example; // a whole command line
    const char *operand; // the argument that a bare word gives, such as "depth"; may be NULL
    unsigned flags;
    const Option *const *options; // from OPTIONS
    const char *answer;           // the type of each JSON line
    // A verb has one of these. The second is given the game that `game_options` name.
    bool (*run)(Request *request, Error *error);
    bool (*run_game)(Request *request, const Game *game, Error *error);
};

// Joins lists of options, each of which ends with {0}. Of two with one name, the first counts.
#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})

// Ends with NULL.
extern const Verb *const verbs_all[];
const Verb *verb_find(const char *name);
// Also finds `text` for a verb that reads a file. NULL if there is no such option.
const Option *verb_option(const Verb *verb, const char *name);
// The declared options in turn; NULL past the last.
const Option *verb_option_at(const Verb *verb, size_t index);

// Checks the arguments against the verb's options, runs it and sends what it wrote.
bool request_run(Request *request, const Verb *verb, Error *error);

typedef bool InputVisitor(Request *request, void *context, Error *error);
// Makes each of the files the request's input in turn. One that is refused is a `request_problem`.
bool request_each_file(Request *request, InputFiles files, InputVisitor *visit, void *context,
                       Error *error);

// The value of one of the session's Resources, which lasts until the request ends.
void *request_resource(Request *request, ResourceKind kind, const Rules *rules, Error *error);

// Sends `request->out` now. With JSON, write one object there and call `request_end_line`.
bool request_send(Request *request, Error *error);
bool request_end_line(Request *request, Error *error);
// Sends the line {"error": ..., "kind": ...} in place of whatever was not yet sent.
bool request_send_error(Request *request, const Error *failure, Error *error);
// Says that there is nothing to give, unless the answer is JSON. Such an answer replaces no file.
void request_found_nothing(Request *request, const char *sentence);
void request_note(Request *request, const char *format, ...) PRINTF_LIKE(2);
// Reports one bad item, such as a game, while the rest go on. The exit status becomes 1.
void request_problem(Request *request, const Error *problem);

// The last value given, or NULL if none was; `request_text_at` walks an OPTION_LIST.
const char *request_text(const Request *request, const char *name);
const char *request_text_at(const Request *request, const char *name, size_t index);
bool request_flag(const Request *request, const char *name);
// These give the value of a declared option, or else its default, or else 0. The value of a choice
// is its index, or else NOT_CHOSEN.
int request_int(const Request *request, const char *name);
int64_t request_int64(const Request *request, const char *name);
uint64_t request_count(const Request *request, const char *name);
double request_real(const Request *request, const char *name);
// For a default that has to be worked out, or an option that the verb may lack.
int request_int_or(const Request *request, const char *name, int fallback);
