/* The positions that speeds are measured from, under the standard rules. */
#pragma once

#include "src/base/error.h"
#include "src/game/game.h"

enum { WORKLOAD_START, WORKLOAD_MIDDLE, WORKLOADS };
enum { WORKLOAD_GAMES = 12 };

typedef struct {
    const char *name;
    int count;
    Game *games[WORKLOAD_GAMES];
} Workload;

/* Both take zeroed workloads, which have to be destroyed even after a failure. */
bool workloads_load(Workload workloads[WORKLOADS], Error *error);
bool workload_read(Workload *workload, const char *path, Error *error);

void workload_destroy(Workload *workload);
