// The draw counts that run on through a set-up, as they do through a missed capture.
//
// As text they are six numbers with commas between: the fields of Counts in order, the last being 0
// unless the 13-count runs, and then 1 for Black's lone king or 2 for White's.
#pragma once

#include "tree/tree.h"

// The counts at the start of `text`; fresh ones if it is NULL or they cannot hold in the position.
Counts carried_counts_parse(const Rules *rules, Position position, const char *text);

// A set-up keeps them in this attribute, unless they are fresh.
#define CARRIED_COUNTS_KEY "counts"
void tree_carry_counts(Tree *tree, int setup, Counts counts);
Counts tree_carried_counts(const Tree *tree, int setup);
