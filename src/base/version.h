// One refusal for every stored format that a later release has moved on from.
#pragma once

#include "base/error.h"

#include <stdint.h>

// `what` is such as "chart". Fails if `found` is after `latest`, the last version that we read.
bool version_check(const char *what, int64_t found, int latest, Error *error);
