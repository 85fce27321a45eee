// The study page, its requests and the user's data, over HTTP on loopback.
#pragma once

#include "requests/request.h"

enum { TOKEN_LENGTH = 64 };

typedef struct Server Server;

typedef struct {
    const char *home;
    int port;                     // 0 takes any that is free; `server_start` fills in which
    int cache_megabytes;          // for the endgame tables, or 0 for the default
    const char *warning;          // filled in if the page was not built in
    char token[TOKEN_LENGTH + 1]; // filled in: a request for the user's data must show it
    Error exposure;               // filled in if the disk refuses to make the data private
} ServerSettings;

// The verbs that only the server answers. Ends with NULL.
extern const Verb *const server_verbs[];

// A port that is in use is refused with ERROR_INPUT.
Server *server_start(ServerSettings *settings, Error *error);
// Sends the browser to an address that holds the token, in a way that no other account can watch.
bool server_open_browser(const char *home, const char *address);
// Cancels what is running, and waits for it.
void server_stop(Server *server);
