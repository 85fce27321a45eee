// The option --notation, which says how squares are named.
#pragma once

#include "notation/square_name.h"
#include "requests/request.h"

#define NOTATION_OPTION                                                                            \
    { "notation", OPTION_VALUE, "NAME", "numeric, algebraic or jamaican" }

// Leaves `*notation` alone if none was named.
static inline bool request_notation(const Request *request, Notation *notation, Error *error) {
    int choice = (int)*notation;
    bool known = request_choice(request, "notation", notation_names, &choice, error);
    *notation = (Notation)choice;
    return known;
}
