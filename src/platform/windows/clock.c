#include "base/clock.h"

#include "platform/windows/native.h"

#include <math.h>

double clock_seconds(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

double clock_calendar_seconds(void) {
    const double seconds_from_1601_to_1970 = 11644473600.0;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return 1e-7 * (ldexp(now.dwHighDateTime, 32) + now.dwLowDateTime) - seconds_from_1601_to_1970;
}

void clock_sleep(double seconds) {
    Sleep(milliseconds_from(seconds));
}
