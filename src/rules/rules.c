#include "rules/rules.h"

#include "base/text.h"

const Rules rules_all[RULES_COUNT] = {
    {"pool", BLACK, CHOICE_FREE, PASSING_STAYS_MAN, DRAWS_POOL, 30},
    {"pool-most", BLACK, CHOICE_MOST, PASSING_STAYS_MAN, DRAWS_POOL, 30},
    {"pool-valuable", BLACK, CHOICE_MOST_THEN_KINGS, PASSING_STAYS_MAN, DRAWS_POOL, 30},
    {"pool-flying", BLACK, CHOICE_FREE, PASSING_CROWNS, DRAWS_POOL, 30},
    {"pool-flying-uncrowned", BLACK, CHOICE_FREE, PASSING_FLIES, DRAWS_POOL, 30},
    {"pool-unified", WHITE, CHOICE_FREE, PASSING_STAYS_MAN, DRAWS_RUSSIAN, 15},
    {"russian", WHITE, CHOICE_FREE, PASSING_CROWNS, DRAWS_RUSSIAN, 15},
    {"brazilian", WHITE, CHOICE_MOST, PASSING_STAYS_MAN, DRAWS_BRAZILIAN, 20},
};

const Rules *rules_find(const char *name, Error *error) {
    for (int i = 0; i < RULES_COUNT; i++)
        if (string_equal_folded(name, rules_all[i].name))
            return &rules_all[i];
    Text names = {0};
    for (int i = 0; i < RULES_COUNT; i++)
        text_format(&names, "%s%s", i ? ", " : "", rules_all[i].name);
    error_set(error, ERROR_USAGE, "there is no rule set \"%.60s\"; choose from %s", name,
              text_string(&names));
    text_free(&names);
    return NULL;
}

Position rules_start(const Rules *rules) {
    return (Position){{0x00000FFFU, 0xFFF00000U}, 0, rules->first_mover};
}
