/* Waits for standard input, for another thread and for the end of standard output, all at once. */
#pragma once

#include "src/base/error.h"
#include "src/platform/clock.h"

typedef struct Poller Poller;

/* All is zero if the deadline or a caught signal came first. */
typedef struct {
    Span input; /* good until the next wait */
    bool input_ended;
    int input_failure; /* 0, or the errno value that ended it */
    bool woken;
    bool output_closed; /* its reader has gone; Windows learns that only by writing */
} PollerEvents;

/* NULL on failure. A program has at most one. */
Poller *poller_create(Error *error);
void poller_destroy(Poller *poller);

/* Ends the present wait, or the next. Any thread may call it. */
void poller_wake(Poller *poller);

/* Input is read only if it is wanted and has not ended. A past deadline just looks. */
PollerEvents poller_wait(Poller *poller, bool wants_input, int64_t deadline);
