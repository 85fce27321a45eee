#include "cli/catalogue.h"

#include "base/array.h"

#include <string.h>

#define ENTRY(name) extern const Verb command_##name;
#include "command_list.h"
#undef ENTRY

static const Verb *const commands[] = {
#define ENTRY(name) &command_##name,
#include "command_list.h"
#undef ENTRY
    NULL};

const Verb *catalogue_at(size_t index) {
    for (const Verb *const *verb = verbs_all; *verb; verb++)
        if (index-- == 0)
            return *verb;
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

const Verb *catalogue_find(const char *name) {
    const Verb *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        if (strcmp(verb->name, name) == 0)
            break;
    return verb;
}

const Verb *catalogue_next_listed(const char *previous) {
    const Verb *next = NULL, *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        if (!(verb->flags & VERB_UNLISTED) && strcmp(verb->name, previous) > 0 &&
            (!next || strcmp(verb->name, next->name) < 0))
            next = verb;
    return next;
}

bool catalogue_is_command(const Verb *verb) {
    return verb_find(verb->name) != verb;
}

bool catalogue_in_family(const Verb *verb, const char *word) {
    size_t length = strlen(word);
    return strncmp(verb->name, word, length) == 0 && verb->name[length] == ' ';
}

bool catalogue_has_family(const char *word) {
    const Verb *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        if (catalogue_in_family(verb, word))
            break;
    return verb != NULL;
}
