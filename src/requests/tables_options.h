// The session's endgame tables, and --pieces.
#pragma once

#include "endgame/tables.h"
#include "requests/request.h"

extern const Option tables_options[]; // --pieces alone

// The tables for these rules, kept by the session; the basic ones are made on first use.
Tables *request_tables(Request *request, const Rules *rules, Error *error);
// The tables that a search may use. `*pieces` is the lesser of --pieces and the most that they
// hold. With --pieces below 2, nothing is opened or made: `*tables` is NULL and `*pieces` 0.
bool request_search_tables(Request *request, const Rules *rules, Tables **tables, int *pieces,
                           Error *error);
// For after a search: names, as a problem of the request, any damaged file that it met.
void request_report_damage(Request *request);
