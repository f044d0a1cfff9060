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
