/* What `bench` searches: each stage of a game, under each rule set. */
#pragma once

#include "src/game/rules.h"

enum { BENCH_DEPTH = 5, BENCH_HASH_MIB = 8 };

typedef struct {
    const char *name;
    Preset preset;
    const char *kfen;
} BenchPosition;

/* Ends with an entry whose kfen is NULL. */
const BenchPosition *bench_positions(void);
