// Help, written from what each verb says of itself.
#pragma once

#include "requests/request.h"

// Lists the commands: all of them if `family` is NULL.
void help_overview(Text *out, const char *family);
void help_verb(Text *out, const Verb *verb);
