#include "cli/slips.h"

#include "base/number.h"
#include "cli/catalogue.h"

#include <string.h>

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
    const char *space = strchr(name, ' ');
    int slips = space && strcmp(space + 1, typed) == 0
                    ? 0
                    : min_int(count_slips(typed, name), part_of_name ? MOST_SLIPS : LONGEST_NAME);
    if (slips < guess->slips && slips < (int)strlen(typed))
        *guess = (Guess){name, slips};
}

const char *slip_for_command(const char *typed) {
    Guess guess = {NULL, MOST_SLIPS + 1};
    const Verb *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        if (!(verb->flags & VERB_UNLISTED))
            consider(&guess, typed, verb->name);
    return guess.name;
}

const char *slip_for_option(const Verb *verb, const char *typed) {
    Guess guess = {NULL, MOST_SLIPS + 1};
    for (const Option *const *group = verb->option_groups; group && *group; group++)
        for (const Option *option = *group; option->name; option++)
            consider(&guess, typed, option->name);
    consider(&guess, typed, "json");
    consider(&guess, typed, "help");
    consider(&guess, typed, "out");
    return guess.name;
}
