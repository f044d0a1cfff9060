/* The table of speeds in docs/performance.md, which has the method. Arguments choose its parts. */
#include "benchmarks/speed/parts.h"

#include <stdio.h>

static const struct {
    const char *name;
    bool (*measure)(const Workload workloads[WORKLOADS], Error *error);
} PARTS[] = {
    {"perft", measure_perft},     {"network", measure_network},     {"search", measure_search},
    {"threads", measure_threads}, {"yardstick", measure_yardstick}, {"position", measure_position},
};

enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };

static bool choose_parts(char **names, uint32_t *chosen, Error *error) {
    *chosen = *names ? 0 : bit(PART_COUNT) - 1;
    for (; *names; names++) {
        int part = 0;
        while (part < PART_COUNT && strcmp(*names, PARTS[part].name) != 0)
            part++;
        if (part == PART_COUNT)
            return error_set(error, "there is no part called %s", *names);
        *chosen |= bit(part);
    }
    return true;
}

int main(int count, char **words) {
    Workload workloads[WORKLOADS] = {0};
    uint32_t chosen = 0;
    Error error;
    bool ok =
        choose_parts(words + (count > 0), &chosen, &error) && workloads_load(workloads, &error);
    if (ok)
        race_print_heading();
    FOR_EACH_BIT (part, chosen)
        ok = ok && PARTS[part].measure(workloads, &error);
    if (ok)
        printf("\n");
    else
        fprintf(stderr, "speed benchmark: %s\n", error.message);
    for (int index = 0; index < WORKLOADS; index++)
        workload_destroy(&workloads[index]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
