// Who left a repertoire first in a game.
#pragma once

#include "coach/review/review.h"
#include "repertoire/repertoire.h"

// Adds a remark on the opening that says so, unless the game was never in the repertoire. A game
// that comes back into it by another order of moves has not left it.
bool repertoire_remark(Review *review, const Repertoire *repertoire, Error *error);
