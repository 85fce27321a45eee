// Carries an invocation to its verb: once, for each file, or for each line of `--fen -`.
#pragma once

#include "cli/display.h"
#include "cli/invocation.h"

// `*problems` counts the files, lines and games that were refused while the rest went on.
bool run_invocation(Invocation *invocation, Display *display, int *problems, Error *error);
