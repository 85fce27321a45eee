// What outlives a request: engines, tables, books. A session serves one request at a time.
#pragma once

#include "base/error.h"

typedef struct Session Session;

// Something that a session makes on first use and keeps. Its address is its identity.
typedef struct {
    void *(*create)(Session *session, Error *error);
    void (*destroy)(void *resource);
} ResourceKind;

// `home` is the folder for tables and the user's data, or NULL to keep everything in memory.
Session *session_create(const char *home, Error *error);
// Destroys the resources, the newest first.
void session_destroy(Session *session);
const char *session_home(const Session *session);
void *session_resource(Session *session, const ResourceKind *kind, Error *error);
