/* The built engine, as the tests of this folder loop to it. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdbool.h>

static const char ENGINE_PATH[] = BUILD_FOLDER "/marengo";

/* The engine of a test case made by engine_case. */
Process *engine(void);

/* A case whose tests each get a new engine, which has to exit cleanly at the end of its input. */
TCase *engine_case(Suite *suite, const char *name);

/* Sends commands that start no search, and returns all the lines that they print. The text lasts
 * until the next call. */
const char *engine_ask(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The next line that is not `info`. */
const char *engine_next_reply(void);

bool starts_with(const char *text, const char *prefix);

/* How many of the lines start with the prefix. */
int count_lines(const char *text, const char *prefix);

#define ASSERT_STARTS(text, prefix)                                                                \
    do {                                                                                           \
        const char *seen = (text);                                                                 \
        ck_assert_msg(starts_with(seen, prefix), "\"%.300s\" should start with \"%s\"", seen,      \
                      prefix);                                                                     \
    } while (0)

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
