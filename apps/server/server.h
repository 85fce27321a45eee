// The study page, its requests and the user's data, over HTTP on loopback.
#pragma once

#include "base/error.h"

typedef struct Server Server;

// A `port` of 0 takes any that is free. One that is in use is refused with ERROR_INPUT.
Server *server_start(const char *home, int port, Error *error);
int server_port(const Server *server);
// What to tell the user if the page was not built in; otherwise NULL.
const char *server_page_warning(void);
// Cancels what is running, and waits for it.
void server_stop(Server *server);
