#include "requests/proved_options.h"

#include <stdlib.h>

static void *create(Session *session, Error *error) {
    (void)session;
    ProvedStore **by_rules = calloc(RULES_COUNT, sizeof(ProvedStore *));
    if (!by_rules)
        error_out_of_memory(error);
    return by_rules;
}

static void destroy(void *resource) {
    ProvedStore **by_rules = resource;
    for (int i = 0; i < RULES_COUNT; i++)
        proved_close(by_rules[i]);
    free(by_rules);
}

static const ResourceKind open_stores = {create, destroy};

ProvedStore *request_proved(Request *request, const Rules *rules, Error *error) {
    ProvedStore **by_rules = session_resource(request->session, &open_stores, error);
    if (!by_rules)
        return NULL;
    ProvedStore **store = &by_rules[rules - rules_all];
    if (*store)
        return proved_refresh(*store, error) ? *store : NULL;
    *store = proved_open(rules, session_home(request->session), error);
    return *store;
}
