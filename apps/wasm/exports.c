// The browser's carrier. web/src/backend/core.ts is the other side of these functions.
#include "base/files.h"
#include "platform/wasi/mounts.h"
#include "requests/wire.h"

#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

IMPORT("hear") void page_hear(const void *frames, size_t count);
IMPORT("wanted") bool page_still_wants_answer(void);

EXPORT("allocate") void *wasm_allocate(size_t size);
// The rest take over what they are given, which comes from `allocate` and ends with a NUL.
EXPORT("mount") bool wasm_mount(const char *path, const void *bytes, size_t size);
EXPORT("answer") void wasm_answer(char *name, char *form, size_t form_length);
// The page hears JSON: the verbs that may take long, and those that may read the tables.
EXPORT("describe") void wasm_describe(void);

static Session *session; // of this worker, made on first use

void *wasm_allocate(size_t size) {
    return calloc(1, size);
}

bool wasm_mount(const char *path, const void *bytes, size_t size) {
    // Whatever was opened before has not seen this file.
    session_destroy(session);
    session = NULL;
    return mounts_add(path, bytes, size);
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

void wasm_answer(char *name, char *form, size_t form_length) {
    Error error;
    Wire wire = {the_session(&error), {.write = send_frames}, {.report = still_wanted}};
    Text text = {.data = form, .length = form_length, .capacity = form_length + 1};
    const Verb *verb = verb_find(name);
    if (!verb)
        error_set(&error, ERROR_USAGE, "there is no such request");
    if (verb && wire.session)
        wire_answer(&wire, verb, &text);
    else
        wire_refuse(&wire.frames, &error);
    text_free(&text);
    free(name);
}

static bool reads_tables(const Verb *verb) {
    return verb_searches(verb) || verb_option(verb, "pieces") || strstr(verb->name, "endgame");
}

static void add_verbs(Text *out, const char *key, bool (*belongs)(const Verb *verb)) {
    json_begin_list(out, key);
    for (const Verb *const *verb = verbs_all; *verb; verb++)
        if (belongs(*verb))
            json_string(out, NULL, (*verb)->name);
    json_end_list(out);
}

void wasm_describe(void) {
    Text line = {0};
    json_begin_object(&line, NULL);
    add_verbs(&line, "searches", verb_searches);
    add_verbs(&line, "readers", reads_tables);
    json_end_object(&line);
    page_hear(text_string(&line), line.length);
    text_free(&line);
}
