// Compares names without regard to case, accents or punctuation.
#pragma once

#include "base/text.h"

// Adds the name's key: its words in small plain letters, with one space between them.
void name_fold(Text *out, const char *name);

// How well a query fits a name. Its words may come in any order.
typedef enum {
    MATCH_NONE,
    MATCH_STARTS, // each of its words starts one of the name's
    MATCH_WORDS,  // each is one of the name's
    MATCH_EXACT
} NameMatch;

// Both are keys.
NameMatch name_match(const char *key, const char *query);
