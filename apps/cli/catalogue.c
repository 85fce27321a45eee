#include "cli/catalogue.h"

#include "base/array.h"
#include "base/number.h"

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

enum { LONGEST_NAME = 40, MOST_SLIPS = 2 };

// Letters added, dropped, changed or swapped.
static int count_slips(const char *typed, const char *name) {
    int rows = (int)strlen(typed), columns = (int)strlen(name);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return LONGEST_NAME;
    int slips[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i && j)
                best = min_int(min_int(slips[i - 1][j], slips[i][j - 1]) + 1,
                               slips[i - 1][j - 1] + (typed[i - 1] != name[j - 1]));
            if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1])
                best = min_int(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[rows][columns];
}

typedef struct {
    const char *name;
    int slips;
} Guess;

static void consider(Guess *guess, const char *typed, const char *name) {
    bool part_of_name = strlen(typed) >= 3 && strstr(name, typed);
    int slips = min_int(count_slips(typed, name), part_of_name ? MOST_SLIPS : LONGEST_NAME);
    if (slips < guess->slips && slips < (int)strlen(typed))
        *guess = (Guess){name, slips};
}

const char *catalogue_nearest_name(const char *typed) {
    Guess guess = {NULL, MOST_SLIPS + 1};
    const Verb *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        if (!(verb->flags & VERB_UNLISTED))
            consider(&guess, typed, verb->name);
    return guess.name;
}

const char *catalogue_nearest_option(const Verb *verb, const char *typed) {
    Guess guess = {NULL, MOST_SLIPS + 1};
    for (const Option *const *group = verb->option_groups; group && *group; group++)
        for (const Option *option = *group; option->name; option++)
            consider(&guess, typed, option->name);
    consider(&guess, typed, "json");
    consider(&guess, typed, "help");
    consider(&guess, typed, "out");
    return guess.name;
}
