// Sessions, each lent to one request at a time. Searches have lanes of their own, so that a light
// request never waits for one.
#pragma once

#include "base/progress.h"
#include "requests/session.h"

enum { SEARCH_LANES = 2, LIGHT_LANES = 4, MOST_WAITING_SEARCHES = 8 };

typedef struct Lanes Lanes;

Lanes *lanes_create(const char *home, Error *error);
// Every session must have been given back. `lanes` may be NULL.
void lanes_destroy(Lanes *lanes);

// Waits for a free lane for as long as `going` says to.
Session *lanes_take(Lanes *lanes, bool search, const Progress *going, Error *error);
void lanes_give_back(Lanes *lanes, Session *session);
