/* A program on pipes, under a keeper (see keeper.h). */
#pragma once

#include "tools/common/launch.h"

#include <sys/types.h>

/* Each descriptor is -1 once closed. */
typedef struct {
    int input, output, errors; /* our ends of its standard streams; they never block */
    int input_anchor; /* its own end, kept open so that writing to it can raise no SIGPIPE */
    int lifeline;     /* readable once the program has ended */
    pid_t keeper;
} Child;

/* On failure there is nothing to destroy. */
bool child_init(Child *child, const Program *program, Error *error);

/* Kills the program and all that it started, and waits until they are gone. */
void child_destroy(Child *child);

/* Closes one of the child's descriptors, if it is open. */
void child_close(int *descriptor);

/* The program's wait status; call it once, when the lifeline is readable. False if unknown. */
bool child_read_status(Child *child, int *status);
