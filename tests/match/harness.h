/* Runs marengo-match as a user does. Each test starts in a scratch folder that it shares with the
 * others of its suite, and finds `match` and `fake`, the fake engine, on its PATH. */
#pragma once

#include "src/record/results/results.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* A test case with that folder and that PATH, in which the files "results", "pgn", "log" and "pids"
 * do not exist yet. */
TCase *harness_create_case(Suite *suite);

/* A file of the checkout, by its absolute path. */
ScratchPath harness_project_path(const char *path);

/* Starts marengo-match. The arguments are split as an engine's command is. */
Process *harness_start(const char *format, ...) PRINTF_LIKE(1);

/* Waits for it, checks its exit status, and returns its output and then its errors. This text, like
 * that of harness_read, lasts until the next call of either. */
const char *harness_finish(Process *process, int status);

#define PLAY(...) harness_finish(harness_start(__VA_ARGS__), 0)
#define SHELL(command) harness_finish(PROCESS_START("sh", "-c", command), 0)
#define REFUSE(...) harness_finish(harness_start(__VA_ARGS__), 2)

const char *harness_read(const char *path);

/* How often a part occurs in a text. */
int harness_count(const char *text, const char *part);

/* Waits until a file has at least so many lines. */
void harness_await_lines(const char *path, int lines);

typedef struct {
    GameRecord record;
    MatchInfo info;
    const char *names[SIDES], *opening;
} StoredGame;

/* The games of a results file, by number from 0; it must hold each of 1 to `count` once, and
 * nothing else. */
StoredGame *games_load(const char *path, int count);
void games_destroy(StoredGame *games, int count);
