#include "base/number.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse_integer(const char *string, int64_t *value) {
    if (!*string || string[strspn(string, "+-0123456789")])
        return false;
    char *end;
    errno = 0;
    long long parsed = strtoll(string, &end, 10);
    if (errno || *end)
        return false;
    *value = parsed;
    return true;
}

bool number_parse_real(const char *string, double *value) {
    char local[64];
    size_t length = strlen(string);
    if (length == 0 || length >= sizeof local || string[strspn(string, "+-0123456789.eE")])
        return false;
    memcpy(local, string, length + 1);
    char *point = strchr(local, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    char *end;
    double parsed = strtod(local, &end);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}
