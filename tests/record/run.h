/* Runs marengo-record to its end. */
#pragma once

#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define PROGRAM (BUILD_FOLDER "/marengo-record")

/* Both last until the next run, and may be its input. */
const char *run_output(void);
const char *run_errors(void);

/* Sends the input and checks the exit status. */
void run_process(Span input, int status, Process *process);

#define RECORD(input, status, ...)                                                                 \
    run_process(span_of(input), status, PROCESS_START(PROGRAM, __VA_ARGS__))

/* A test case with a scratch folder, in a suite of its own. */
TCase *run_create_case(Suite *suite);

/* Each side has one arsenal, with an enemy next to it: the first to step on it wins. North's cannon
 * is on no line. */
#define RACE "1A=A 11A=a 10J=R 10B=I 24S=K 2A=i"

/* PGN from a position with these squares, as fixture_board takes them. */
Text run_game(const char *squares, const char *turns);

int run_count(const char *text, const char *part);
