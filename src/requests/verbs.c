// The list of verbs, and their options.
#include "requests/request.h"

#include <string.h>

#define ENTRY(name) extern const Verb verb_##name;
#include "verb_list.h"
#undef ENTRY

const Verb *const verbs_all[] = {
#define ENTRY(name) &verb_##name,
#include "verb_list.h"
#undef ENTRY
    NULL};

const Verb *verb_find(const char *name) {
    for (const Verb *const *verb = verbs_all; *verb; verb++)
        if (strcmp((*verb)->name, name) == 0)
            return *verb;
    return NULL;
}

const Option *verb_option(const Verb *verb, const char *name) {
    static const Option text = {"text", OPTION_VALUE, "TEXT", "what a file would hold"};
    static const Option operand = {"operand", OPTION_VALUE, "VALUE", "the word after the command"};
    for (const Option *const *group = verb->option_groups; group && *group; group++)
        for (const Option *option = *group; option->name; option++)
            if (strcmp(option->name, name) == 0)
                return option;
    if (verb->flags & VERB_READS_FILE)
        return strcmp(name, text.name) == 0 ? &text : NULL;
    return verb->operand && strcmp(name, verb->operand) == 0 ? &operand : NULL;
}
