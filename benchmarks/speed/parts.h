/* Each of these prints its rows of the table. */
#pragma once

#include "benchmarks/speed/workload.h"
#include "benchmarks/support/race.h"

bool measure_perft(const Workload workloads[WORKLOADS], Error *error);
bool measure_network(const Workload workloads[WORKLOADS], Error *error);
bool measure_search(const Workload workloads[WORKLOADS], Error *error);
bool measure_threads(const Workload workloads[WORKLOADS], Error *error);
bool measure_position(const Workload workloads[WORKLOADS], Error *error);

/* Against the engine that YARDSTICK in the environment names; no rows without one. */
bool measure_yardstick(const Workload workloads[WORKLOADS], Error *error);
