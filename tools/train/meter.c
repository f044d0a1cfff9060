#include "tools/train/meter.h"

#include "src/platform/clock.h"

#include <stdio.h>

enum { INTERVAL_MS = 10000, FIRST_MS = 2000 };

Meter meter_start(const char *verb, int64_t done, int64_t total) {
    int64_t now = clock_milliseconds();
    return (Meter){verb, done, total, now, now - INTERVAL_MS + FIRST_MS};
}

void meter_show(Meter *meter, int64_t done, int64_t turns) {
    int64_t now = clock_milliseconds();
    if (done <= meter->first || (done < meter->total && now - meter->shown_ms < INTERVAL_MS))
        return;
    meter->shown_ms = now;
    double seconds = (double)(now - meter->started_ms + 1) / 1000;
    long left = (long)(seconds * (double)(meter->total - done) / (double)(done - meter->first));
    fprintf(stderr, "%s: %lld of %lld games, %.0f turns a second, %ld:%02ld:%02ld left\n",
            meter->verb, (long long)done, (long long)meter->total, (double)turns / seconds,
            left / 3600, left / 60 % 60, left % 60);
}
