/* The file of -log: every line to and from the engines. Any thread may write to it. */
#pragma once

#include "tools/common/client.h"
#include "tools/match/store/appender.h"

#include <stdatomic.h>

typedef struct {
    Appender file;
    int64_t start;      /* on clock_milliseconds() */
    atomic_bool broken; /* once a write has failed; the match goes on without a log */
} TrafficLog;

/* Where one engine's lines enter the log. */
typedef struct {
    TrafficLog *log;
    const char *name;
    int game; /* from 1; 0 before the first */
} TrafficTap;

/* The tap must outlive the client. */
ClientLog traffic_tap_client_log(TrafficTap *tap);
