// All that can be typed after `spearhit`: the verbs, and the commands that only a process can be.
//
// A command is one file, commands/NAME.c, that defines `const Verb command_NAME`. It is run like a
// verb, but standard input is its own, and so is what Ctrl-C means (cli/console.h).
#pragma once

#include "requests/request.h"

// Walks both lists; NULL past the end.
const Verb *catalogue_at(size_t index);
const Verb *catalogue_find(const char *name);
// The listed verb whose name follows `previous` in the alphabet; NULL after the last.
const Verb *catalogue_next_listed(const char *previous);
bool catalogue_is_command(const Verb *verb);
// Whether the verb's name is `word` and then another, as "endgame probe" is for "endgame".
bool catalogue_in_family(const Verb *verb, const char *word);
bool catalogue_has_family(const char *word);
