// What every part of the Spearhit library shares. Strings are UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SPEAR_VISIBLE __attribute__((visibility("default")))
#else
#define SPEAR_VISIBLE
#endif

#ifdef __cplusplus
#define SPEAR_API extern "C" SPEAR_VISIBLE
#else
#define SPEAR_API SPEAR_VISIBLE
#endif

typedef enum {
    SPEAR_OK,
    SPEAR_ERROR_INPUT,    // a position, move or file was refused, or a check failed
    SPEAR_ERROR_USAGE,    // there is no such verb, argument or value
    SPEAR_ERROR_SYSTEM,   // memory, disk or permissions
    SPEAR_ERROR_CANCELLED // the progress callback asked to stop
} SpearStatus;

// A function that can fail returns false or NULL and fills this in. The pointer may be NULL.
typedef struct {
    SpearStatus status;
    char message[1024]; // says where and why, for people
} SpearError;
