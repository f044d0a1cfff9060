/* A loop whose rounds run on several threads. */
#pragma once

#include "search/limits.h"

/* `thread` is below the number of threads, and no two calls with the same one overlap. */
typedef void ParallelTask(void *context, int thread, int index);

/* Runs the task for each index below `count`, starting them in order. */
void parallel_for(int threads, int count, ParallelTask *task, void *context);
