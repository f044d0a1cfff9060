/* One game played on the reference and on every path that this processor has. Any difference
 * between them fails the test, so what a test then reads from the reference holds for all. */
#pragma once

#include "src/game/board.h"
#include "tests/reference/reference.h"

/* The positions point to the maps, so a Lockstep must not be copied. */
typedef struct {
    Position positions[SIMD_PATHS];
    Reference reference;
    Map maps[SIMD_PATHS];
    const char *label; /* names the case in a failure */
    int steps;
} Lockstep;

void lockstep_init(Lockstep *game, const Setup *setup, Rules rules, const char *label);
void lockstep_play(Lockstep *game, Action action);

/* Whether the action may be played. */
bool lockstep_allows(const Lockstep *game, Action action);

uint64_t lockstep_perft(const Lockstep *game, int depth);
