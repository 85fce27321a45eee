// The browser's carrier. web/src/backend/core.ts is the other side of these functions.
#include "base/files.h"
#include "platform/wasi/mounts.h"
#include "requests/wire.h"

#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

IMPORT("hear") void page_hear(const void *frames, size_t count);
IMPORT("wanted") bool page_still_wants_answer(void);

EXPORT("allocate") void *wasm_allocate(size_t size);
// The rest take over what they are given, which comes from `allocate` and ends with a NUL.
EXPORT("mount") bool wasm_mount(const char *path, const void *bytes, size_t size);
EXPORT("mountHosted") bool wasm_mount_hosted(const char *path, int number, size_t size, bool whole);
EXPORT("answer")
void wasm_answer(char *name, char *form, size_t form_length, char *file, size_t file_length);

static Session *session; // of this worker, made on first use

void *wasm_allocate(size_t size) {
    return calloc(1, size);
}

// Whatever was opened before has not seen a new file.
static void end_session(void) {
    session_destroy(session);
    session = NULL;
}

bool wasm_mount(const char *path, const void *bytes, size_t size) {
    end_session();
    return mounts_add(path, bytes, size);
}

bool wasm_mount_hosted(const char *path, int number, size_t size, bool whole) {
    end_session();
    return mounts_add_hosted(path, number, size, whole);
}

static bool send_frames(void *context, const void *bytes, size_t count, Error *error) {
    (void)context, (void)error;
    page_hear(bytes, count);
    return true;
}

static bool still_wanted(void *context, const char *task, double done, double total) {
    (void)context, (void)task, (void)done, (void)total;
    return page_still_wants_answer();
}

static Session *the_session(Error *error) {
    Text home = {0};
    if (!session)
        session = session_create(folder_home(&home) ? home.data : NULL, error);
    text_free(&home);
    return session;
}

void wasm_answer(char *name, char *form, size_t form_length, char *file, size_t file_length) {
    Error error;
    Wire wire = {the_session(&error), {.write = send_frames}, {.report = still_wanted}};
    const Verb *verb = verb_find(name);
    WireRequest request = {verb,
                           {.data = form, .length = form_length, .capacity = form_length + 1},
                           {file, file_length}};
    if (!verb)
        error_set(&error, ERROR_USAGE, "there is no such request");
    if (verb && wire.session)
        wire_answer(&wire, &request);
    else
        wire_refuse(&wire.frames, &error);
    free(form);
    free(file);
    free(name);
}
