// The options of `match`: its engines, limits and openings.
#pragma once

#include "match/tourney.h"
#include "requests/request.h"

extern const Option match_options[];

// `sprt` must outlive the tourney. Whether or not this fails, free its entrants and openings.
bool request_tourney(Request *request, Tourney *tourney, Sprt *sprt, Error *error);
