/* What the tests of marengo-play share: programs, small positions and a private state folder. */
#pragma once

#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#define PLAY (BUILD_FOLDER "/marengo-play")
#define FAKE_WITH(flags) (BUILD_FOLDER "/tests/fake-engine" flags)
#define FAKE FAKE_WITH("")

/* Pieces are "<square>=<its KFEN text>", parted by spaces. */

/* North takes South's only arsenal by 5C5D and, a turn later, 5D5E. South cannot stop it. */
#define RACE "5A=A 5C=I 5E=a 25T=r"
/* x5E destroys South's infantry, 16 to 6. */
#define SKIRMISH "5A=A 5C=K 5D=C 6D=I 5E=i 5T=a 25T=r"
/* After a pass, South wins at once by 5B5A. */
#define DOOMED "5A=A 25A=R 5B=c 5T=a"

/* Writes the position, with North to move, and gives its path. */
ScratchPath position_file(const char *pieces);

/* The steps of a saved game, as its document lists them. They last until the next call. */
const char *saved_steps(const char *name);

/* The same for the newest game that was saved automatically, 0, or an older one. */
const char *kept_steps(size_t age);

/* A file in the scratch folder. It lasts until the next call. */
const char *file_text(const char *name);

/* Types the lines and ends the input. What it printed lasts until the next call. */
const char *converse(Process *process, const char *lines, int status);

#define RUN(lines, status, ...) converse(PROCESS_START(PLAY, "--ascii", __VA_ARGS__), lines, status)
#define BOTH(pieces, lines, status)                                                                \
    RUN(lines, status, "--side", "both", "--load", position_file(pieces).text)

/* What follows the part, which must be in the text. */
const char *after(const char *text, const char *part);

/* Each of its tests starts with an empty state folder, which is the scratch folder. */
TCase *play_test_case(const char *name);
