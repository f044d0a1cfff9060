/* The rules as compiled for one vector path; each header has each function's contract. */
#pragma once

#include "src/game/action.h"
#include "src/game/combat.h"

typedef struct {
    void (*play)(Position *position, Action action);
    void (*list_actions)(const Position *position, ActionList *list);
    void (*assess_combat)(const Position *position, Square target, Combat *combat);
    void (*rebuild_network)(Position *position);
    void (*lit_squares)(const Position *position, Side side, Bitboard *lit);
    uint64_t (*perft)(const Position *position, int depth, const void *unused);
} GameKernel;

/* The path must be available. */
const GameKernel *game_kernel(SimdPath path);

/* The kernel of the path that the caller is compiled for. */
const GameKernel *game_kernel_here(void) PER_PATH(game_kernel_here);
