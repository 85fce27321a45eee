// The options of a verb that searches: --time, --depth, --nodes, --threads, --hash and --pieces.
#pragma once

#include "engine/engine.h"
#include "requests/request.h"

extern const Option search_options[];

// Fills in the limits and the request's progress. With none given, `default_seconds` applies.
bool request_limits(Request *request, double default_seconds, SearchRequest *limits, Error *error);
// --threads; by default every core, or one when only --depth or --nodes limits the search, so that
// the answer is repeatable.
bool request_threads(const Request *request, int *threads, Error *error);

// The session's engine, with the threads, hash size and tables that the request asks for.
Engine *request_engine(Request *request, const Rules *rules, Error *error);
// For work split between threads: `count` engines of one thread each, kept by the session.
Engine *const *request_engines(Request *request, const Rules *rules, int count, Error *error);
