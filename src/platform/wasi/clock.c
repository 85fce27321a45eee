#include "base/clock.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double clock_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double clock_calendar_seconds(void) {
    return seconds_on(CLOCK_REALTIME);
}

// Its callers wait for files that others write, and a browser writes none.
void clock_sleep(double seconds) {
    (void)seconds;
}
