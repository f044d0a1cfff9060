/* The insides of the objects that several of the library's files use. */
#pragma once

#include "src/base/random.h"
#include "src/library/values.h"
#include "src/record/record.h"

struct MarengoGame {
    Game *game;
    RuleChoice rules;
};

/* Takes over the game. */
MarengoGame *library_wrap_game(Game *game, RuleChoice rules);

bool library_read_rules(const char *preset, const char *house_rules, RuleChoice *rules,
                        MarengoError *error);

struct MarengoRecord {
    GameRecord record;
};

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
