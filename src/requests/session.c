#include "requests/session.h"

#include "base/array.h"
#include "base/text.h"

#include <stdlib.h>

typedef struct {
    const ResourceKind *kind;
    void *value;
} Resource;

struct Session {
    char *home;
    ARRAY(Resource) resources; // oldest first
};

Session *session_create(const char *home, Error *error) {
    Session *session = calloc(1, sizeof *session);
    if (session && home)
        session->home = string_copy(home);
    if (!session || (home && !session->home)) {
        free(session);
        error_out_of_memory(error);
        return NULL;
    }
    return session;
}

void session_destroy(Session *session) {
    if (!session)
        return;
    while (session->resources.count) {
        Resource newest = session->resources.items[--session->resources.count];
        newest.kind->destroy(newest.value);
    }
    free(session->resources.items);
    free(session->home);
    free(session);
}

const char *session_home(const Session *session) {
    return session->home;
}

void *session_resource(Session *session, const ResourceKind *kind, Error *error) {
    for (size_t i = 0; i < session->resources.count; i++)
        if (session->resources.items[i].kind == kind)
            return session->resources.items[i].value;
    // Those that `create` asks for are listed first, and so outlive this one.
    void *value = kind->create(session, error);
    if (value && !ARRAY_PUSH(&session->resources, (Resource){kind, value})) {
        kind->destroy(value);
        error_out_of_memory(error);
        return NULL;
    }
    return value;
}
