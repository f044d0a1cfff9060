/* Requests from outside to end the program, such as Ctrl-C. */
#pragma once

#include <stdbool.h>

typedef enum {
    CATCH_INTERRUPTS, /* the first SIGINT and the first SIGTERM */
    CATCH_ALL         /* also a hang-up, a closed pipe, and the others that would end it */
} SignalSet;

/* From now on these only set a flag. One that the program was started to ignore stays ignored. */
void signal_catch(SignalSet set);
bool signal_caught(void);

/* If a signal was caught, ends the program as that signal would have. */
void signal_reraise(void);

/* Makes writing to a closed pipe an error, EPIPE, which otherwise ends the program. */
void signal_ignore_broken_pipe(void);

/* Has `restore` called, from the handler, before a crash ends the program. */
void signal_on_crash(void (*restore)(void));

/* Makes the terminal deliver Ctrl-C as a key, until its modes are restored. */
void signal_read_interrupt_as_key(void);
