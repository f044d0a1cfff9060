/* Tells on standard error how a long piece of work is going. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *verb;
    int64_t first, total; /* games done at the start, and to do in all */
    int64_t started_ms, shown_ms;
} Meter;

Meter meter_start(const char *verb, int64_t done, int64_t total);

/* Prints a line at the end, and before that every ten seconds. `turns` count from the start. */
void meter_show(Meter *meter, int64_t done, int64_t turns);
