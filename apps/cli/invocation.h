// The command line, taken apart.
#pragma once

#include "base/array.h"
#include "requests/request.h"

typedef enum { ACTION_RUN, ACTION_HELP, ACTION_VERSION } Action;

typedef struct {
    Action action;
    const Verb *verb;   // NULL for help on all commands
    const char *family; // such as "endgame", for help on those alone
    ARRAY(Argument) arguments;
    ARRAY(Argument) unused; // options common to all commands that mean nothing to this one
    ARRAY(const char *) files;
    const char *out; // the file that takes the place of standard output
    bool json;
} Invocation;

// `words` excludes the program's name; it is cut up in place and must outlive the invocation.
// Free the invocation whether this works or not.
bool invocation_parse(Invocation *invocation, int count, char **words, Error *error);
void invocation_free(Invocation *invocation);
