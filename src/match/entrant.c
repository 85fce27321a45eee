#include "match/entrant.h"

#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The protocol's word for a limit, or NULL if the setting is none.
static const char *limit_word(const char *setting) {
    static const char *const words[][2] = {{"time", "move-time"}, {"nodes", "nodes"},
                                           {"depth", "depth"},    {"clock", "time"},
                                           {"inc", "inc"},        {"moves", "moves"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(setting, words[i][0]) == 0)
            return words[i][1];
    return NULL;
}

static bool sort_setting(Entrant *entrant, HubArgument setting, HubLine *level, Error *error) {
    const char *word = limit_word(setting.name);
    double value;
    if (word && !(number_parse_real(setting.value, &value) && value > 0))
        return error_set(error, ERROR_USAGE, "%s must be a number above 0, not '%.40s'",
                         setting.name, setting.value);
    if (word)
        level->arguments[level->count++] = (HubArgument){word, setting.value};
    else if (strcmp(setting.name, "name") == 0)
        snprintf(entrant->name, sizeof entrant->name, "%s", setting.value);
    else
        entrant->parameters.arguments[entrant->parameters.count++] = setting;
    return true;
}

bool entrant_configure(Entrant *entrant, const char *settings, Error *error) {
    snprintf(entrant->name, sizeof entrant->name, "%s%s%s", entrant->command, *settings ? " " : "",
             settings);
    entrant->settings = string_copy(settings);
    if (!entrant->settings)
        return error_out_of_memory(error);
    HubLine all = {0}, level = {0};
    if (!hub_arguments_parse(entrant->settings, &all, error)) {
        error->kind = ERROR_USAGE;
        return false;
    }
    for (int i = 0; i < all.count; i++)
        if (!sort_setting(entrant, all.arguments[i], &level, error))
            return false;
    if (!hub_value(&level, "time") && (hub_value(&level, "inc") || hub_value(&level, "moves")))
        return error_set(error, ERROR_USAGE, "inc and moves need clock=SECONDS");
    if (level.count)
        entrant->limits = (HubLimits){0};
    return hub_limits_parse(&level, &entrant->limits, error);
}

void entrant_free(Entrant *entrant) {
    free(entrant->settings);
    entrant->settings = NULL;
}
