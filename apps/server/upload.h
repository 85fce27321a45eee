// A request as it arrives over HTTP. Its arguments are in the address's query and in the body,
// which is a form, a JSON object or a file's bytes.
#pragma once

#include "requests/wire.h"
#include "server/system.h"

typedef enum { BODY_FORM, BODY_JSON, BODY_FILE } BodyType;

typedef struct {
    WireRequest request; // with no verb for a file of the page
    BodyType type;
    Text body; // unless it is a form
} Upload;

// Reads the headers and the query.
Upload upload_start(struct MHD_Connection *connection, const Verb *verb);
// False if the request has grown too large.
bool upload_add(Upload *upload, const char *piece, size_t size);
// Completes `request` once the body has come.
bool upload_finish(Upload *upload, Error *error);
void upload_free(Upload *upload);
