/* Times pieces of work in turn, so that changes in the machine's load affect all alike, and prints
 * the ratios as rows of a Markdown table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Processor time is the steadier, but only the wall's shows threads and other processes. */
typedef enum { PROCESSOR_TIME, WALL_TIME } RaceClock;

/* Does one runner's work once, and returns how many things it did; 0 for a failure. */
typedef uint64_t Lap(void *context, int runner);

/* Sets each runner's rate a second in its best round. False if a lap failed. */
bool race_run(Lap *lap, void *context, int runners, RaceClock timing, double *rates);

typedef struct {
    const char *measure, *from, *code;
    const char *unit; /* of both figures */
    double figure, baseline;
} Row;

void race_print_heading(void);
void race_print(Row row);
