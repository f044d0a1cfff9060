/* The process that stands between us and an engine, so that the engine cannot outlive us.
 *
 * A program that is killed outright can clean nothing up, but the kernel closes its descriptors.
 * The keeper watches one of them, the lifeline. When that closes, or the engine exits, it kills
 * the engine's process group and, on Linux, every descendant that has left the group. */
#pragma once

#include "tools/common/launch.h"

/* The engine's standard input, output and error, then the lifeline. */
enum { KEEPER_LIFELINE = 3, KEEPER_DESCRIPTORS };

/* Call it straight after fork, with every signal blocked; it uses only calls that are safe there.
 * It writes two ints to the lifeline: 0 once the program runs, or the errno value that says why
 * it does not; then its wait status when it has ended. */
_Noreturn void keeper_run(const Program *program, const int descriptors[KEEPER_DESCRIPTORS]);
