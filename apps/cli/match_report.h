// What `match` prints, for people or as JSON.
#pragma once

#include "match/tourney.h"
#include "requests/request.h"

bool match_report_game(Request *request, const Tourney *tourney, const Standing *standing,
                       const FinishedGame *finished, Error *error);
bool match_report_standing(Request *request, const Tourney *tourney, const Standing *standing,
                           Error *error);
