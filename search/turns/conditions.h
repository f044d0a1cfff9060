/* What a search sets for all its nodes. */
#pragma once

#include "search/base/score.h"
#include "search/eval/pressure.h"

typedef struct {
    Pressure pressure;
    int64_t turn_limit;
    int move_bonus;       /* for each move at the root; it keeps a low level from sitting idle */
    bool ignores_threats; /* overlooks what the enemy can destroy, as low levels do at times */
} Conditions;

/* How many turns may follow this one: negative past the turn limit, and very many without one. */
static inline int64_t turns_left(const Conditions *conditions, const Position *position) {
    return conditions->turn_limit ? conditions->turn_limit - position->turn.number : INT64_MAX;
}

/* Whether the game is over at `ply`, and if so the mover's score. */
static inline bool score_game_over(const Conditions *conditions, const Position *position, int ply,
                                   int *score) {
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return outcome_is_over(position->outcome) || turns_left(conditions, position) < 0;
}
