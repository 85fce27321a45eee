#include "server/server.h"

#include "base/number.h"
#include "base/store.h"
#include "server/access.h"
#include "server/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define API_PREFIX "/api/"

enum { MOST_CONNECTIONS = 64, QUICK_SESSIONS = 4, SEARCH_SESSIONS = 2, MOST_WAITING_SEARCHES = 8 };

struct Server {
    struct MHD_Daemon *daemon;
    Resources *resources;
    SessionPool pools[QUEUE_COUNT];
    int port;
    char token[TOKEN_LENGTH + 1];
    atomic_bool stopping;
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool names_host(const char *host, const char *name, int port) {
    char with_port[32];
    snprintf(with_port, sizeof with_port, "%s:%d", name, port);
    return string_equal_folded(host, with_port) || (port == 80 && string_equal_folded(host, name));
}

// Another site can point its own name at loopback, or post to us from its page. The first shows in
// Host and the second in Origin.
static bool comes_from_our_page(const Server *server, struct MHD_Connection *connection) {
    const char *host = header(connection, MHD_HTTP_HEADER_HOST);
    const char *origin = header(connection, MHD_HTTP_HEADER_ORIGIN);
    if (!host || !(names_host(host, "127.0.0.1", server->port) ||
                   names_host(host, "localhost", server->port)))
        return false;
    return !origin || (strncmp(origin, "http://", 7) == 0 && string_equal_folded(origin + 7, host));
}

// "endgame/probe" is the verb "endgame probe".
static const Verb *verb_at(const char *path) {
    char name[64];
    snprintf(name, sizeof name, "%s", path + strlen(API_PREFIX));
    char *slash = strchr(name, '/');
    if (slash)
        *slash = ' ';
    for (const Verb *const *verb = server_verbs; *verb; verb++)
        if (strcmp((*verb)->name, name) == 0)
            return *verb;
    return verb_find(name);
}

static enum MHD_Result begin(const Server *server, struct MHD_Connection *connection,
                             const char *path, const char *method, void **state) {
    if (!comes_from_our_page(server, connection))
        return reply_refusal(connection, MHD_HTTP_FORBIDDEN,
                             "only Spearhit's own page may ask, at 127.0.0.1 or localhost");
    bool api = strncmp(path, API_PREFIX, strlen(API_PREFIX)) == 0;
    bool reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    if (api ? strcmp(method, "POST") != 0 : !reads)
        return reply_refusal(connection, MHD_HTTP_METHOD_NOT_ALLOWED,
                             "pages take GET, and " API_PREFIX " takes POST");
    const Verb *verb = api ? verb_at(path) : NULL;
    if (api ? !verb : path[0] != '/')
        return reply_refusal(connection, MHD_HTTP_NOT_FOUND, "there is no such request");
    if (verb && (verb->flags & VERB_PRIVATE) &&
        !access_is_granted(server->token, header(connection, MHD_HTTP_HEADER_AUTHORIZATION),
                           socket_of(connection)))
        return reply_refusal(connection, MHD_HTTP_UNAUTHORIZED,
                             "Your data is private. Open the whole address that \"spearhit serve\" "
                             "printed, or send its token as \"Authorization: Bearer TOKEN\".");
    const char *declared = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    int64_t length = 0;
    if (declared && !number_parse_integer(declared, &length))
        length = INT64_MAX; // the library has refused what is not a number at all
    Error error;
    if (!wire_check_size(verb, (uint64_t)length, &error))
        return reply_refusal(connection, MHD_HTTP_CONTENT_TOO_LARGE, error.message);
    Upload *upload = malloc(sizeof *upload);
    if (!upload)
        return MHD_NO;
    *upload = upload_start(connection, verb);
    *state = upload;
    return MHD_YES;
}

// Called once for the headers, once for each piece of the body, and once more at its end.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state) {
    (void)version;
    Server *server = context;
    Upload *upload = *state;
    if (!upload)
        return begin(server, connection, path, method, state);
    if (*piece_size) {
        // No reply can be sent in mid-body, so one that never gave its length is cut off.
        bool fits = upload_add(upload, piece, *piece_size);
        *piece_size = 0;
        return fits ? MHD_YES : MHD_NO;
    }
    if (!upload->request.verb)
        return reply_file(connection, path);
    return reply_job(connection, &server->pools[verb_queue(upload->request.verb)], upload,
                     &server->stopping);
}

static void end_upload(void *context, struct MHD_Connection *connection, void **state,
                       enum MHD_RequestTerminationCode reason) {
    (void)context, (void)connection, (void)reason;
    Upload *upload = *state;
    if (upload)
        upload_free(upload);
    free(upload);
    *state = NULL;
}

// The socket is opened here and not by the library, so that the port is known before the first
// request, and so is the cause of a failure.
static bool start_daemon(Server *server, Error *error) {
    MHD_socket listener;
    if (!system_listen_on_loopback(&server->port, &listener, error))
        return error->kind == ERROR_INPUT &&
               error_set(error, ERROR_INPUT, "port %d is in use; --port 0 takes any that is free",
                         server->port);
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, end_upload,
        NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon || error_from_errno(error, "cannot start the server");
}

static bool start_pools(Server *server, Error *error) {
    bool started = true;
    for (int queue = 0; started && queue < QUEUE_COUNT; queue++)
        started = session_pool_start(
            &server->pools[queue], server->resources,
            queue == QUEUE_QUICK ? QUICK_SESSIONS : SEARCH_SESSIONS,
            queue == QUEUE_SEARCH ? MOST_WAITING_SEARCHES : MOST_CONNECTIONS, error);
    return started;
}

Server *server_start(ServerSettings *settings, Error *error) {
    Server *server = calloc(1, sizeof *server);
    if (!server) {
        error_out_of_memory(error);
        return NULL;
    }
    server->port = settings->port;
    server->resources = resources_create(settings->home, settings->cache_megabytes, error);
    if (server->resources && access_make_token(settings->home, server->token, error) &&
        start_pools(server, error) && start_daemon(server, error)) {
        settings->port = server->port;
        memcpy(settings->token, server->token, sizeof server->token);
        store_make_private(settings->home, &settings->exposure);
        settings->warning = reply_page_warning();
        return server;
    }
    server_stop(server);
    return NULL;
}

void server_stop(Server *server) {
    server->stopping = true;
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        session_pool_stop(&server->pools[queue]);
    resources_destroy(server->resources);
    free(server);
}
