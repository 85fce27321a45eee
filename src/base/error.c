#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Formats aside first, since an argument may be the old message.
static void compose(Error *error, const char *format, va_list arguments, const char *cause) {
    char message[ERROR_MESSAGE_SIZE] = "";
    vsnprintf(message, sizeof message, format, arguments);
    size_t length = strlen(message);
    if (cause)
        snprintf(message + length, sizeof message - length, ": %s", cause);
    memcpy(error->message, message, sizeof message);
}

void error_record(Error *error, ErrorKind kind, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, NULL);
    va_end(arguments);
    error->kind = kind;
}

void error_record_place(Error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, error->message);
    va_end(arguments);
}

void error_record_errno(Error *error, const char *format, ...) {
    if (!error)
        return;
    const char *cause = strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, cause);
    va_end(arguments);
    error->kind = ERROR_SYSTEM;
}
