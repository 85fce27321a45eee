// A line of the Hub protocol, in either direction: command name=value name="two words" flag
#pragma once

#include "base/text.h"

enum { HUB_MAX_ARGUMENTS = 64 };

typedef struct {
    const char *name;
    const char *value; // "" for a flag
} HubArgument;

typedef struct {
    const char *command; // "" on a blank line
    int count;
    HubArgument arguments[HUB_MAX_ARGUMENTS];
} HubLine;

// Cuts `text` up in place; `line` points into it. The command is set even if the rest is refused.
bool hub_line_parse(char *text, HubLine *line, Error *error);
// Likewise for arguments with no command before them, which are added to those in `line`.
bool hub_arguments_parse(char *text, HubLine *line, Error *error);

bool hub_line_is(const HubLine *line, const char *command);
// The last value given for `name`, or NULL.
const char *hub_value(const HubLine *line, const char *name);
// Whether `word` is among the words of a value such as an enum's "pool russian".
bool hub_value_lists(const char *value, const char *word);

// Adds ` name=value`, quoted if need be. The protocol has no escapes, so a double quote becomes a
// single one and a control character a space.
void hub_add(Text *out, const char *name, const char *value);
