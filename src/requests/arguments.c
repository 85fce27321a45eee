// Reading a request's arguments as numbers and choices.
#include "requests/request.h"

#include "base/number.h"

#include <string.h>

const char *request_text(const Request *request, const char *name) {
    for (size_t i = request->argument_count; i-- > 0;)
        if (strcmp(request->arguments[i].name, name) == 0)
            return request->arguments[i].value;
    return NULL;
}

const char *request_text_at(const Request *request, const char *name, size_t index) {
    for (size_t i = 0; i < request->argument_count; i++)
        if (strcmp(request->arguments[i].name, name) == 0 && index-- == 0)
            return request->arguments[i].value;
    return NULL;
}

bool request_flag(const Request *request, const char *name) {
    return request_text(request, name) != NULL;
}

// An operand is typed without dashes, so it is named without them.
static const char *dashes(const Request *request, const char *name) {
    const char *operand = request->verb ? request->verb->operand : NULL;
    return operand && strcmp(operand, name) == 0 ? "the " : "--";
}

bool request_int(const Request *request, const char *name, int low, int high, int *value,
                 Error *error) {
    const char *text = request_text(request, name);
    if (!text)
        return true;
    int64_t number;
    if (!number_parse_integer(text, &number) || number < low || number > high)
        return error_set(error, ERROR_USAGE,
                         "%s%s must be a whole number from %d to %d, not '%.60s'",
                         dashes(request, name), name, low, high, text);
    *value = (int)number;
    return true;
}

bool request_count(const Request *request, const char *name, uint64_t *value, Error *error) {
    const char *text = request_text(request, name);
    if (!text)
        return true;
    int64_t number;
    if (!number_parse_integer(text, &number) || number < 0)
        return error_set(error, ERROR_USAGE, "%s%s must be a whole number from 0 up, not '%.60s'",
                         dashes(request, name), name, text);
    *value = (uint64_t)number;
    return true;
}

bool request_real(const Request *request, const char *name, double low, double high, double *value,
                  Error *error) {
    const char *text = request_text(request, name);
    if (!text)
        return true;
    double number;
    if (!number_parse_real(text, &number) || number < low || number > high)
        return error_set(error, ERROR_USAGE,
                         "%s%s must be a number from %.15g to %.15g, not '%.60s'",
                         dashes(request, name), name, low, high, text);
    *value = number;
    return true;
}

bool request_choice(const Request *request, const char *name, const char *const *choices,
                    int *value, Error *error) {
    const char *text = request_text(request, name);
    if (!text)
        return true;
    for (int i = 0; choices[i]; i++) {
        if (string_equal_folded(text, choices[i])) {
            *value = i;
            return true;
        }
    }
    Text names = {0};
    for (int i = 0; choices[i]; i++)
        text_format(&names, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    error_set(error, ERROR_USAGE, "%s%s must be %s, not '%.60s'", dashes(request, name), name,
              text_string(&names), text);
    text_free(&names);
    return false;
}
