#include "benchmarks/support/race.h"

#include "src/platform/clock.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 3 };

static const double SECONDS_PER_ROUND = 0.2;

static double seconds_on(RaceClock timing) {
    return timing == WALL_TIME ? (double)clock_microseconds() / 1e6
                               : (double)clock() / CLOCKS_PER_SEC;
}

static double time_round(Lap *lap, void *context, int runner, RaceClock timing) {
    double start = seconds_on(timing);
    for (uint64_t total = 0;;) {
        uint64_t done = lap(context, runner);
        if (!done)
            return 0;
        total += done;
        double seconds = seconds_on(timing) - start;
        if (seconds >= SECONDS_PER_ROUND)
            return (double)total / seconds;
    }
}

bool race_run(Lap *lap, void *context, int runners, RaceClock timing, double *rates) {
    for (int round = 0; round < ROUNDS; round++)
        for (int runner = 0; runner < runners; runner++) {
            double rate = time_round(lap, context, runner, timing);
            if (rate == 0)
                return false;
            rates[runner] = round ? fmax(rate, rates[runner]) : rate;
        }
    return true;
}

void race_print_heading(void) {
    printf("| Measure | From | Code | Unit | Figure | Baseline | Ratio |\n"
           "|---|---|---|---|--:|--:|--:|\n");
}

/* At least three significant digits, and never an exponent. */
static void print_number(double number) {
    printf(" %.*f |", number > 0 ? (int)fmax(0, 2 - floor(log10(number))) : 0, number);
}

void race_print(Row row) {
    printf("| %s | %s | `%s` | %s |", row.measure, row.from, row.code, row.unit);
    print_number(row.figure);
    print_number(row.baseline);
    if (row.baseline > 0)
        print_number(row.figure / row.baseline);
    else
        printf(" |");
    printf("\n");
    fflush(stdout);
}
