/* The inside of a MarengoBatch. */
#pragma once

#include "include/marengo.h"
#include "src/base/random.h"
#include "src/game/position.h"

/* A game without a history. Its map is one of the batch's. */
typedef struct {
    Position position;
    RuleChoice rules;
    int64_t last_turn; /* 0 for no limit */
} BatchGame;

typedef struct BatchStart BatchStart;

struct MarengoBatch {
    BatchGame *games; /* none is over */
    size_t size;
    bool begun;
    BatchStart **starts;
    size_t start_count, start_capacity;
    int64_t max_turns;
    Random random;
};
