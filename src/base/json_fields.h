// Reads a JSON object as named text values. src/platform supplies it, where there is SQLite.
#pragma once

#include "base/text.h"

typedef void JsonFieldVisitor(void *context, const char *name, const char *value);

// Visits the fields in order. Each item of a list is visited under the list's name. True has the
// value "", and false and null are left out. An inner object has the value "", and its own fields
// follow it.
bool json_visit_fields(const Text *json, JsonFieldVisitor *visit, void *context, Error *error);
