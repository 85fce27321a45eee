// Keeps the user's data from the computer's other accounts, which can reach loopback too. A request
// for that data must show a token.
//
// While we are stopped, another account can take our port and be sent the token that the browser
// remembers. So a token's second half is new in each run. Its first half lasts, so that a bookmark
// outlives a restart, but counts by itself only in a request from the user's own account.
#pragma once

#include "server/server.h"
#include "server/system.h"

bool access_make_token(const char *home, char token[TOKEN_LENGTH + 1], Error *error);
// `authorization` is the header, and may be NULL.
bool access_is_granted(const char *token, const char *authorization, MHD_socket connection);
