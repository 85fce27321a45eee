// Time, from src/platform.
#pragma once

// Seconds from some fixed moment; never goes back.
double clock_seconds(void);
// Seconds since 1970.
double clock_calendar_seconds(void);
void clock_sleep(double seconds);
