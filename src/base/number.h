// Numbers as people type them. The whole string must be the number.
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool number_parse_integer(const char *string, int64_t *value);
// Accepts only finite values.
bool number_parse_real(const char *string, double *value);

static inline int min_int(int first, int second) {
    return first < second ? first : second;
}

static inline int max_int(int first, int second) {
    return first > second ? first : second;
}

static inline int clamp_int(int value, int low, int high) {
    return max_int(low, min_int(value, high));
}
