// Hands an error to a caller of the public interface.
#pragma once

#include "base/error.h"

#include <spearhit/error.h>
#include <stdio.h>

// Returns `succeeded`.
static inline bool failure_report(bool succeeded, const Error *cause, SpearError *error) {
    static const SpearStatus statuses[] = {[ERROR_INPUT] = SPEAR_ERROR_INPUT,
                                           [ERROR_USAGE] = SPEAR_ERROR_USAGE,
                                           [ERROR_SYSTEM] = SPEAR_ERROR_SYSTEM,
                                           [ERROR_CANCELLED] = SPEAR_ERROR_CANCELLED};
    if (!succeeded && error) {
        error->status = statuses[cause->kind];
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return succeeded;
}
