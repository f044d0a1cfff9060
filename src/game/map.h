/* The terrain that no action changes, with tables derived from it. Arsenals belong to armies. */
#pragma once

#include "src/game/bitboard.h"
#include "src/game/rules.h"
#include "src/game/setup.h"
#include "src/game/star.h"
#include "src/simd/path.h"

typedef struct {
    uint8_t terrain[SQUARES];           /* a Terrain, with arsenals as plain */
    uint8_t sight[SQUARES][DIRECTIONS]; /* squares up to a mountain or the edge */
    Window passable[SQUARES];           /* on the board and no mountain */
    Star firing[SQUARES];               /* passable, and not behind a mountain that stops fire */
    Star charging[SQUARES];             /* where the terrain lets cavalry join a charge */
    Bitboard arsenals;                  /* where either side had one at first */
    uint64_t key;                       /* a hash of the terrain and the rules */
    SimdPath path;                      /* the code that board.h and perft run on this map */
} Map;

void map_init(Map *map, const Setup *setup, Rules rules);
