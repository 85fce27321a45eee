// The declaration of one argument of a verb: its name, type, range and default. A request is
// checked against these before its verb runs, and the help, the reference page and the types for
// other languages are written from them. A list of declarations reads like this:
//
//     static const Option options[] = {
//         {"lines", OPT_INT(1, 16), "how many moves to show", DEFAULT(1)},
//         {"side", OPT_CHOICE(side_keys), "whose moves", .required = true},
//         {0}};
#pragma once

#include "base/text.h"

#include <math.h>

typedef enum {
    OPTION_TEXT,
    OPTION_LIST, // text that may be given several times
    OPTION_PATH, // names a file or folder, so it is refused from a page
    OPTION_FLAG,
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_CHOICE,
    OPTION_RULES // the name of a rule set
} OptionType;

typedef struct {
    const char *name;        // `--name` on the command line
    const char *placeholder; // stands for the value in the help, as in "--depth N"
    const char *help;        // the help adds the choices and the default
    double least;
    double most;
    const char *const *choices; // ends with NULL
    double default_value;       // of a choice, its index
    OptionType type;
    bool has_default;
    bool required;
    bool sets_format; // the answer then has a form of its own, whatever an output file is called
} Option;

// Each of these comes between the name and the help.
#define OPT_TEXT(word) .type = OPTION_TEXT, .placeholder = (word)
#define OPT_LIST(word) .type = OPTION_LIST, .placeholder = (word)
#define OPT_PATH .type = OPTION_PATH, .placeholder = "FILE"
#define OPT_FLAG .type = OPTION_FLAG, .placeholder = NULL
#define OPT_INT(from, to) .type = OPTION_INTEGER, .least = (from), .most = (to), .placeholder = "N"
#define OPT_COUNT(from) OPT_INT(from, INFINITY)
#define OPT_SECONDS(from, to) .type = OPTION_REAL, .least = (from), .most = (to), .placeholder = "S"
#define OPT_CHOICE(names) .type = OPTION_CHOICE, .choices = (names), .placeholder = "NAME"
#define OPT_ONE_OF(...) OPT_CHOICE(((const char *const[]){__VA_ARGS__, NULL}))
#define OPT_RULES .type = OPTION_RULES, .placeholder = "NAME"

#define DEFAULT(value) .default_value = (value), .has_default = true

enum { NOT_CHOSEN = -1 };

// The words that the option takes, in turn; NULL past the last, or if it takes any.
const char *option_choice(const Option *option, int index);
// The index of that word among them, whatever its case, or NOT_CHOSEN.
int option_find_choice(const Option *option, const char *word);
// Refuses a value that does not fit, as wrong usage. The message puts `prefix` before the name.
bool option_check(const Option *option, const char *prefix, const char *value, Error *error);
// Adds the help, with the choices and the default.
void option_describe(Text *out, const Option *option);
