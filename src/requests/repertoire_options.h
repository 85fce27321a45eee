// The user's own charts as a repertoire: the file that a verb reads, or else that of --repertoire.
#pragma once

#include "repertoire/repertoire.h"
#include "requests/request.h"

extern const Option repertoire_options[]; // --repertoire and --repertoire-text

// Bad rows go to `request_problem`. `side` is --side, or else that of the first chart to name one.
// The caller closes the book.
Book *request_repertoire_from(Request *request, const Source *source, Side *side, Error *error);
// The same for those options. `*book` is NULL if neither was given.
bool request_repertoire(Request *request, Book **book, Side *side, Error *error);
