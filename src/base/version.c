#include "base/version.h"

#include <inttypes.h>

bool version_check(const char *what, int64_t found, int latest, Error *error) {
    return found <= latest ||
           error_set(error, ERROR_INPUT,
                     "this %s is of version %" PRId64 ", and needs a newer Spearhit; this reads %d",
                     what, found, latest);
}
