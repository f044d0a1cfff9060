#include "src/platform/clock.h"

#include <errno.h>
#include <limits.h>
#include <time.h>

static int64_t nanoseconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t clock_microseconds(void) {
    return nanoseconds_on(CLOCK_MONOTONIC) / 1000;
}

int64_t clock_since_1970(void) {
    return nanoseconds_on(CLOCK_REALTIME);
}

int clock_until(int64_t deadline) {
    int64_t now = clock_milliseconds();
    if (deadline <= now)
        return 0;
    return deadline - now < INT_MAX ? (int)(deadline - now) : INT_MAX;
}

void clock_sleep(int milliseconds) {
    struct timespec rest = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    while (nanosleep(&rest, &rest) != 0 && errno == EINTR)
        continue;
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
DateText clock_format_utc(const char *format) {
    DateText date = {""};
    time_t now = time(NULL);
    struct tm utc;
    if (gmtime_r(&now, &utc))
        strftime(date.text, sizeof date.text, format, &utc);
    return date;
}
