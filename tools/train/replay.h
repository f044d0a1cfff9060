/* A game being played through. */
#pragma once

#include "search/tactics/make_turn.h"
#include "src/game/board.h"
#include "src/record/training_games.h"

/* It points into itself. */
typedef struct {
    Position position;
    Map map;
} Replay;

static inline void replay_start(Replay *replay, const PlayedGame *game) {
    position_init(&replay->position, &replay->map, &game->start, game->rules);
}

/* Returns the plan as it was played. */
static inline Plan replay_turn(Replay *replay, Plan plan) {
    Position before = replay->position;
    make_turn(&before, &plan, &replay->position);
    return plan;
}
