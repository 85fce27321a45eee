// The style that sets traps: among the moves that are about as good as the best, it plays the one
// that leaves the opponent likeliest to go wrong, and with the fewest safe replies.
#pragma once

#include "study/player.h"

// As player_choose, without the opening book.
void cook_style_choose(int level, uint64_t seed, Engine *engine, const Game *game,
                       const SearchRequest *limits, Choice *choice);
