/* Time. A deadline is a value of clock_milliseconds, or CLOCK_NEVER. */
#pragma once

#include <stdint.h>

#define CLOCK_NEVER INT64_MAX

/* The monotonic clock. */
int64_t clock_microseconds(void);

static inline int64_t clock_milliseconds(void) {
    return clock_microseconds() / 1000;
}

/* Milliseconds left, from 0 to INT_MAX. */
int clock_until(int64_t deadline);

void clock_sleep(int milliseconds);

/* In nanoseconds. */
int64_t clock_since_1970(void);

typedef struct {
    char text[64];
} DateText;

/* The present date and time in UTC, in a format of strftime. */
DateText clock_format_utc(const char *format);
