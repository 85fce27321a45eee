// "store read" and "store commit": the two requests that only the server answers.
#pragma once

#include "requests/request.h"

// NULL for any other name.
const Verb *store_verb_find(const char *name);
