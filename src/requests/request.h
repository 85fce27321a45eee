// A request is a verb and named text arguments. Its answer is JSON, an object a line, or text for
// people. The command line, the server, the browser's worker and the library all carry these.
//
// A verb is one file, verbs/NAME.c, that defines `const Verb verb_NAME`; the build lists them.
#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "base/stream.h"
#include "requests/session.h"

typedef enum {
    OPTION_VALUE,
    OPTION_FLAG,
    OPTION_LIST, // may be given several times
    OPTION_PATH  // names a file or folder, so it is refused from a page
} OptionKind;

typedef struct {
    const char *name; // `--name` on the command line
    OptionKind kind;
    const char *placeholder; // such as "N"; NULL for a flag
    const char *help;
} Option;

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

typedef struct {
    Session *session;
    const Argument *arguments;
    size_t argument_count;
    bool remote;         // from a page: no paths and no local verbs
    const Source *input; // for a verb that reads a file; if NULL, the argument `text` is read
    Style style;
    Sink output;
    Progress progress;
    // May be NULL. Hears notes such as what was assumed, and problems that did not stop the work.
    void (*on_message)(void *context, const char *message);
    void *message_context;

    // The rest belongs to `request_run`, and starts as zero.
    const Verb *verb;
    Text out;     // what the verb has written and not yet sent
    int problems; // how many `request_problem` has reported
} Request;

typedef enum {
    VERB_READS_FILE = 1,     // its operand is a file, which arrives as `input`
    VERB_LOCAL = 2,          // writes files or runs for hours, so it is refused from a page
    VERB_UNLISTED = 4,       // serves the page, and is left out of the command line's help
    VERB_FILE_OPTIONAL = 8,  // with VERB_READS_FILE: `input` is NULL if no file was given
    VERB_KEEPS_PARTIAL = 16, // what it writes once cancelled is a whole answer, so --out keeps it
    VERB_NEEDS_OPERAND = 32, // the help shows it without brackets
    VERB_BULKY = 64,         // one request from a page may carry all the user's data
    VERB_WRITES_PDN = 128    // when --to names no other format
} VerbFlag;

struct Verb {
    const char *name;    // such as "moves" or "endgame probe"
    const char *summary; // one line
    const char *details; // may be NULL
    const char *example; // a whole command line
    const char *operand; // the argument that a bare word gives, such as "depth"; may be NULL
    unsigned flags;
    const Option *const *option_groups; // ends with NULL; each group ends with {0}
    bool (*run)(Request *request, Error *error);
};

// Ends with NULL.
extern const Verb *const verbs_all[];
const Verb *verb_find(const char *name);
// Also finds the operand, and `text` for a verb that reads a file. NULL if there is no such option.
const Option *verb_option(const Verb *verb, const char *name);

// Checks the arguments against the verb's options, runs it and sends what it wrote.
bool request_run(Request *request, const Verb *verb, Error *error);

// Sends `request->out` now. With JSON, write one object there and call `request_end_line`.
bool request_send(Request *request, Error *error);
bool request_end_line(Request *request, Error *error);
// Sends the line {"error": ..., "kind": ...} in place of whatever was not yet sent.
bool request_send_error(Request *request, const Error *failure, Error *error);
void request_note(Request *request, const char *format, ...) PRINTF_LIKE(2);
// Reports one bad item, such as a game, while the rest go on. The exit status becomes 1.
void request_problem(Request *request, const Error *problem);

// The last value given, or NULL if none was; `request_text_at` walks an OPTION_LIST.
const char *request_text(const Request *request, const char *name);
const char *request_text_at(const Request *request, const char *name, size_t index);
bool request_flag(const Request *request, const char *name);
// These leave `*value` alone if the argument was not given, and refuse a bad one as wrong usage.
bool request_int(const Request *request, const char *name, int low, int high, int *value,
                 Error *error);
bool request_count(const Request *request, const char *name, uint64_t *value, Error *error);
bool request_real(const Request *request, const char *name, double low, double high, double *value,
                  Error *error);
// `choices` ends with NULL; `*value` becomes the index of the one given.
bool request_choice(const Request *request, const char *name, const char *const *choices,
                    int *value, Error *error);
