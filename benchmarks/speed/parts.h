/* The parts of the speed benchmark. Each prints its rows of the table. */
#pragma once

#include "benchmarks/support/race.h"
#include "src/base/error.h"
#include "src/game/game.h"

enum { WORKLOAD_GAMES = 12 };

/* The positions that a speed is measured from, under the standard rules. */
typedef struct {
    const char *name;
    int count;
    Game *games[WORKLOAD_GAMES];
} Workload;

bool measure_perft(const Workload *workload, Error *error);
bool measure_search(const Workload *workload, Error *error);
bool measure_threads(const Workload *workload, Error *error);
bool measure_jobs(const Workload *workload, Error *error);
