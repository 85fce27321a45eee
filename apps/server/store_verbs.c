// The verbs "store …": the user's data, which only the server answers for.
#include "server/server.h"

#include "base/array.h"
#include "base/number.h"
#include "base/store.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

#define LATEST_SAVED (INT64_C(1) << 50) // as in web/src/backend/table.ts

static void close_store(void *store) {
    store_close(*(Store **)store);
}

static Store *request_store(Request *request, Error *error) {
    static const SessionPart part = {sizeof(Store *), close_store};
    Store **store = session_part(request->session, &part, error);
    if (store && !*store)
        *store = store_open(session_home(request->session), error);
    return store ? *store : NULL;
}

// Nothing is sent until all is read, so that a slow client never holds the database's lock.
static bool add_record(void *context, const StoredRecord *record, Error *error) {
    Text *out = context;
    json_begin_object(out, NULL);
    json_string(out, "profile", record->profile);
    json_string(out, "kind", record->kind);
    json_string(out, "id", record->id);
    json_integer(out, "saved", record->saved);
    json_string(out, "earlier", record->earlier);
    json_string(out, "text", record->text);
    json_end_object(out);
    text_add_char(out, '\n');
    return text_check(out, error);
}

static bool run_read(Request *request, Error *error) {
    Store *store = request_store(request, error);
    StoredRecord key = {.profile = request_text(request, "profile"),
                        .kind = request_text(request, "kind"),
                        .id = request_text(request, "id")};
    return store && store_read(store, &key, add_record, &request->out, error);
}

static bool run_count(Request *request, Error *error) {
    Store *store = request_store(request, error);
    StoredRecord key = {.profile = request_text(request, "profile"),
                        .kind = request_text(request, "kind")};
    int64_t count;
    if (!store || !store_count(store, &key, &count, error))
        return false;
    json_begin_object(&request->out, NULL);
    json_integer(&request->out, "count", count);
    json_end_object(&request->out);
    return request_end_line(request, error);
}

typedef ARRAY(StoreChange) StoreChanges;

static bool set_field(StoreChange *change, const Argument *field) {
    if (strcmp(field->name, "expected") == 0)
        return number_parse_integer(field->value, &change->expected);
    if (strcmp(field->name, "saved") == 0)
        return number_parse_integer(field->value, &change->record.saved);
    if (strcmp(field->name, "profile") == 0)
        change->record.profile = field->value;
    else if (strcmp(field->name, "kind") == 0)
        change->record.kind = field->value;
    else if (strcmp(field->name, "id") == 0)
        change->record.id = field->value;
    else if (strcmp(field->name, "earlier") == 0)
        change->record.earlier = field->value;
    else
        change->record.text = field->value;
    return true;
}

static bool is_utf8(const char *text) {
    uint32_t character;
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        length = utf8_decode(text, left, &character);
        if (!length)
            return false;
    }
    return true;
}

// Keeps out what the page could not read back as it is, and so could not change or import again.
// A removal may name anything.
static bool check_record(const StoredRecord *record, size_t number, Error *error) {
    if (!record->profile || !record->kind || !record->id || (record->text && record->saved <= 0))
        return error_set(error, ERROR_USAGE, "change %zu lacks its profile, kind, id or time",
                         number);
    if (!record->text)
        return true;
    if (record->saved > LATEST_SAVED)
        return error_set(error, ERROR_USAGE, "the time of change %zu is not in milliseconds",
                         number);
    return (is_utf8(record->profile) && is_utf8(record->kind) && is_utf8(record->id) &&
            is_utf8(record->earlier) && is_utf8(record->text)) ||
           error_set(error, ERROR_INPUT, "change %zu is not UTF-8", number);
}

// A change starts at each `change`, as in JSON, or at each `profile`, as in a form.
static bool read_changes(const Request *request, StoreChanges *changes, Error *error) {
    StoreChange *last = NULL;
    for (size_t i = 0; i < request->argument_count; i++) {
        const Argument *field = &request->arguments[i];
        bool is_start = strcmp(field->name, "change") == 0;
        if (is_start || (strcmp(field->name, "profile") == 0 && (!last || last->record.profile))) {
            if (!ARRAY_PUSH(changes, (StoreChange){{.earlier = ""}, 0}))
                return error_out_of_memory(error);
            last = &changes->items[changes->count - 1];
        }
        if (!is_start && (!last || !set_field(last, field)))
            return error_set(error, ERROR_USAGE, "a change has a bad or misplaced %s", field->name);
    }
    for (size_t i = 0; i < changes->count; i++)
        if (!check_record(&changes->items[i].record, i + 1, error))
            return false;
    return true;
}

static bool run_commit(Request *request, Error *error) {
    Store *store = request_store(request, error);
    StoreChanges changes = {0};
    bool committed = false;
    bool done = store && read_changes(request, &changes, error) &&
                store_commit(store, changes.items, changes.count, &committed, error);
    free(changes.items);
    if (!done)
        return false;
    json_begin_object(&request->out, NULL);
    json_bool(&request->out, "committed", committed);
    json_end_object(&request->out);
    return request_end_line(request, error);
}

static const Option key_options[] = {{"profile", OPT_LIST("ID"), "whose record it is"},
                                     {"kind", OPT_LIST("KIND"), "such as game or review"},
                                     {"id", OPT_LIST("ID"), "which of that kind"},
                                     {0}};

static const Option count_options[] = {
    {"profile", OPT_TEXT("ID"), "whose records they are", .required = true},
    {"kind", OPT_TEXT("KIND"), "such as game or review", .required = true},
    {0}};

static const Option change_options[] = {
    {"change", OPT_LIST("CHANGE"),
     "in a JSON body, the changes, each an object of the other fields"},
    {"expected", OPT_LIST("TIME"), "the version that must be there now; none by default"},
    {"saved", OPT_LIST("TIME"), "the new version"},
    {"earlier", OPT_LIST("TIMES"), "the versions that it replaces"},
    {"text", OPT_LIST("TEXT"), "what it holds; without this the record is removed"},
    {0}};

const Verb *const server_verbs[] = {
    &(const Verb){.name = "store read",
                  .summary = "Give the user's records whose key starts so",
                  .flags = VERB_PRIVATE,
                  .options = OPTIONS(key_options),
                  .answer = "{profile: string, kind: string, id: string, saved: int, earlier: "
                            "string, text: string}",
                  .run = run_read},
    &(const Verb){.name = "store commit",
                  .summary =
                      "Change the user's records: all of them, or none if one is not as expected",
                  .flags = VERB_PRIVATE | VERB_BULKY,
                  .options = OPTIONS(key_options, change_options),
                  .answer = "{committed: bool}",
                  .run = run_commit},
    &(const Verb){.name = "store count",
                  .summary = "Count the user's records of one kind",
                  .example = "profile=first&kind=review",
                  .flags = VERB_PRIVATE,
                  .options = OPTIONS(count_options),
                  .answer = "{count: int}",
                  .run = run_count},
    NULL};
