#include "tool_options.h"

#include "base/number.h"

#include <stdio.h>
#include <string.h>

static bool take(const ToolOption *option, const char *name, const char *value) {
    while (option->name && strcmp(option->name, name) != 0)
        option++;
    if (!option->name || !value)
        return false;
    if (option->number)
        return number_parse_real(value, option->number) && *option->number >= 0;
    *option->text = value;
    return true;
}

int tool_options_parse(const char *usage, const ToolOption *options, int count, char **words) {
    int next = 1;
    for (; next < count && strncmp(words[next], "--", 2) == 0; next += 2) {
        if (take(options, words[next] + 2, words[next + 1]))
            continue;
        if (strcmp(words[next], "--help") != 0)
            fprintf(stderr, "%s is not an option, or has no good value\n", words[next]);
        fprintf(stderr, "%s\n", usage);
        for (const ToolOption *option = options; option->name; option++) {
            fprintf(stderr, "  --%-10s %s", option->name, option->help);
            fprintf(stderr, option->number ? " (%g)\n" : "\n",
                    option->number ? *option->number : 0);
        }
        return -1;
    }
    return next;
}

int tool_finish(bool done, const Error *error) {
    if (done)
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return error->kind == ERROR_USAGE ? 2 : 1;
}
