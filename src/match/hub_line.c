#include "match/hub_line.h"

#include <string.h>

#define BLANKS " \t\r\n"

static char *skip_blanks(char *text) {
    return text + strspn(text, BLANKS);
}

// Ends the word that runs up to `end`, and returns what follows it.
static char *cut(char *end) {
    if (*end)
        *end++ = '\0';
    return end;
}

static bool take_value(char **text, HubArgument *argument, Error *error) {
    bool quoted = **text == '"';
    char *value = *text + quoted;
    char *end = value + strcspn(value, quoted ? "\"" : BLANKS);
    if (quoted && !*end)
        return error_set(error, ERROR_INPUT, "the quote after %.40s= is not closed",
                         argument->name);
    argument->value = value;
    *text = cut(end);
    return true;
}

bool hub_arguments_parse(char *text, HubLine *line, Error *error) {
    while (*(text = skip_blanks(text))) {
        if (line->count == HUB_MAX_ARGUMENTS)
            return error_set(error, ERROR_INPUT, "more than %d arguments", HUB_MAX_ARGUMENTS);
        if (*text == '=' || *text == '"')
            return error_set(error, ERROR_INPUT, "a name is missing before %.40s", text);
        HubArgument argument = {text, ""};
        char *name_end = text + strcspn(text, BLANKS "=");
        text = skip_blanks(name_end);
        bool has_value = *text == '=';
        text = skip_blanks(text + has_value);
        *name_end = '\0';
        if (has_value && !take_value(&text, &argument, error))
            return false;
        line->arguments[line->count++] = argument;
    }
    return true;
}

bool hub_line_parse(char *text, HubLine *line, Error *error) {
    text = skip_blanks(text);
    line->command = text;
    line->count = 0;
    return hub_arguments_parse(cut(text + strcspn(text, BLANKS)), line, error);
}

bool hub_line_is(const HubLine *line, const char *command) {
    return strcmp(line->command, command) == 0;
}

const char *hub_value(const HubLine *line, const char *name) {
    for (int i = line->count; i-- > 0;)
        if (strcmp(line->arguments[i].name, name) == 0)
            return line->arguments[i].value;
    return NULL;
}

bool hub_value_lists(const char *value, const char *word) {
    while (*(value += strspn(value, BLANKS))) {
        size_t length = strcspn(value, BLANKS);
        if (length == strlen(word) && memcmp(value, word, length) == 0)
            return true;
        value += length;
    }
    return false;
}

void hub_add(Text *out, const char *name, const char *value) {
    bool quoted = !*value;
    for (const char *at = value; *at && !quoted; at++)
        quoted = (unsigned char)*at <= ' ' || *at == '=';
    text_format(out, " %s=%s", name, quoted ? "\"" : "");
    for (; *value; value++)
        text_add_char(out, (char)(*value == '"'                 ? '\''
                                  : (unsigned char)*value < ' ' ? ' '
                                                                : *value));
    text_add(out, quoted ? "\"" : "");
}
