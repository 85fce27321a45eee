// The tools' command lines: `--name value` pairs, then file names.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;
    const char *help;
    double *number;    // where a number goes, holding its default; or NULL
    const char **text; // where other text goes
} ToolOption;

// `options` ends with {0}. Returns the index of the first file name, or -1 after printing the
// usage.
int tool_options_parse(const char *usage, const ToolOption *options, int count, char **words);
// Prints the error, if `done` is false, and gives the exit status.
int tool_finish(bool done, const Error *error);
