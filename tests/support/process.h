/* A program started on pipes, for end-to-end tests. Whatever goes wrong, a wait of more than
 * PROCESS_PATIENCE_SECONDS included, fails the running test. Every call keeps collecting both of
 * the program's outputs, so neither side can block on a full pipe. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

/* Generous, for loaded machines. Give the test case a longer timeout: tcase_set_timeout. */
enum { PROCESS_PATIENCE_SECONDS = 60, PROCESS_TEST_TIMEOUT_SECONDS = 120 };

typedef struct Process Process;

/* `arguments` ends with NULL. The first is the program: a path, or a name on PATH. */
Process *process_start(const char *const *arguments);

/* PROCESS_START(BUILD_FOLDER "/marengo", "perft", "2") */
#define PROCESS_START(...) process_start((const char *const[]){__VA_ARGS__, NULL})

/* Kills the program if it still runs. */
void process_destroy(Process *process);

pid_t process_id(const Process *process);

/* Sends the formatted text and a newline, in one write if the pipe has room. */
void process_send(Process *process, const char *format, ...) __attribute__((format(printf, 2, 3)));
void process_send_bytes(Process *process, const void *bytes, size_t length);

void process_close_input(Process *process);

/* Closes the reading end of the program's standard output. */
void process_close_output(Process *process);

/* The strings returned below last until the next call that sends, reads or waits. */

/* The next line of standard output without its newline, or NULL at the end of the output. */
const char *process_read_line(Process *process);

/* Skips to the first line that starts with `prefix`, and returns it. */
const char *process_read_until(Process *process, const char *prefix);

/* Waits for the program to end, with its input left as it is. Returns its exit status, or 128 plus
 * the number of the signal that killed it. */
int process_wait(Process *process);

/* Closes the input, then does process_wait. */
int process_finish(Process *process);

/* The standard output that was collected and not yet read, and all the standard error collected:
 * after process_wait, that is everything. Both may be held at once. */
const char *process_output(const Process *process);
const char *process_errors(const Process *process);
