/* Scores inside the search: the mover's, in the evaluation's own unit. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

enum { MAX_LINE_TURNS = 16, MAX_PLY = MAX_LINE_TURNS - 1 };

enum {
    SCORE_INFINITE = 32000,
    SCORE_WIN = 31000, /* less the number of turns from the root to the end */
    SCORE_DECIDED = SCORE_WIN - 2 * MAX_LINE_TURNS,
    SCORE_EVALUATION_LIMIT = 20000
};

static inline bool score_is_decided(int score) {
    return abs(score) >= SCORE_DECIDED;
}

/* For the mover of a position at `ply`, who wins in so many turns of its own. */
static inline int score_win_in(int own_turns, int ply) {
    return SCORE_WIN - ply - (2 * own_turns - 1);
}

/* In how many of the mover's turns the game is won, negative for lost; 0 if it is not decided. */
static inline int score_mate(int score) {
    if (!score_is_decided(score))
        return 0;
    int own_turns = (SCORE_WIN - abs(score) + 1) / 2;
    return score > 0 ? own_turns : -own_turns;
}
