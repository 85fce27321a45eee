// Two records of one game: whether they are that, and what the second adds to the first.
#pragma once

#include "tree/tree.h"

// A hash of the rules, the main line, and the keys of the players, event, date and round.
uint32_t game_identity(const Tree *tree);
// Whether all of those are the same.
bool games_share_identity(const Tree *first, const Tree *second);
// Whether another tag, such as the site or the result, shows them to be two games.
bool games_disagree(const Tree *first, const Tree *second);

// Adds the tags, variations and notes that `tree` lacks. Their main lines must be the same.
void game_merge(Tree *tree, const Tree *other);
