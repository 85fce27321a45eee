// Takes the server's place in a build that lacks its libraries.
#include "server/server.h"

#include <stddef.h>

Server *server_start(const char *home, int port, Error *error) {
    (void)home, (void)port;
    error_set(
        error, ERROR_SYSTEM,
        "this program was built without its server. Install libmicrohttpd, SQLite and esbuild "
        "(apt install libmicrohttpd-dev libsqlite3-dev esbuild), and build it again");
    return NULL;
}

int server_port(const Server *server) {
    (void)server;
    return 0;
}

const char *server_page_warning(void) {
    return NULL;
}

void server_stop(Server *server) {
    (void)server;
}
