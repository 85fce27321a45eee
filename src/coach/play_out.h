// Plays a line out move by move, so that the coach can rest a claim on it.
#pragma once

#include "coach/line_summary.h"

// Replaces all but the first few moves of a search's line, whose end is little more than a guess,
// with moves that were each searched. The game is left as it was.
void line_play_out(Engine *engine, Game *game, const SearchRequest *limits, SearchLine *line);
