// A plain solver of endings with up to four pieces, which shares only the rules with the real one.
// It sweeps forward over every open position of a class once for each ply.
#pragma once

#include "rules/movegen.h"

enum { PLAIN_DRAW = -1 };

typedef struct PlainEndings PlainEndings;

// Aborts if memory runs out, as do the others.
PlainEndings *plain_endings_create(const Rules *rules);
void plain_endings_destroy(PlainEndings *endings);
// The plies to the end with the 13-count at zero: odd for a win, even for a loss; or PLAIN_DRAW.
// Solves the position's class first if need be.
int plain_endings_plies(PlainEndings *endings, Position position);

// Calls `visit` with each position, Black to move, that has these numbers of Black's men and kings
// and White's men and kings.
void plain_each_position(const int counts[4], void (*visit)(void *context, Position position),
                         void *context);
