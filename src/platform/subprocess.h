/* Another program on pipes. Neither it nor anything that it starts outlives us, even if we are
 * killed. One thread at a time may use it. */
#pragma once

#include "src/base/error.h"
#include "src/platform/clock.h"

typedef struct {
    /* Ends with NULL. The first is the program: a path, best absolute, or a name to find on PATH.
     */
    const char *const *arguments;
    const char *folder;           /* where it runs; NULL for here */
    const char *const *variables; /* "KEY=VALUE" on top of our environment; the later wins */
    size_t variable_count;
    bool pinned;   /* to one processor, on Linux and Windows */
    int processor; /* from 0, among those that we may use; it wraps around */
} SubprocessSpec;

typedef struct Subprocess Subprocess;

/* NULL on failure. A program that is not found gives "NAME: no such program". */
Subprocess *subprocess_start(const SubprocessSpec *spec, Error *error);

/* Kills the program and all that it started, and waits until they are gone. Takes NULL. */
void subprocess_destroy(Subprocess *process);

/* Never blocks: what the pipe does not take now goes during subprocess_wait. */
void subprocess_send(Subprocess *process, Span bytes);
void subprocess_close_input(Subprocess *process);

typedef enum {
    SUBPROCESS_TIMEOUT,
    SUBPROCESS_OUTPUT, /* bytes of its standard output; none, once, at the end */
    SUBPROCESS_ERRORS, /* the same for its standard error */
    SUBPROCESS_EXITED  /* after all that it wrote, and from then on */
} SubprocessEvent;

/* The bytes last until the next call. What has already arrived is given even after the deadline. */
SubprocessEvent subprocess_wait(Subprocess *process, int64_t deadline, Span *bytes);

/* After SUBPROCESS_EXITED: "exited with status 3" or "was killed by signal 11 (...)". Returns
 * whether the status was 0. */
bool subprocess_describe_exit(const Subprocess *process, Error *description);
