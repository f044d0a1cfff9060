/* What a thread learns of single moves in one search. */
#pragma once

#include "search/eval/move_features.h"
#include "src/game/plan.h"
#include "src/game/position.h"

enum { GAIN_SCALE = 16 }; /* a gain of one point of score */

typedef struct {
    /* What a move adds to a plan's score, by origin and window cell; 0 until it has been tried. */
    int16_t gain[SIDES][SQUARES][WINDOW_CELLS];
    /* A move's logit less the best move's, when the policy last saw its unit. */
    int16_t prior[SIDES][MAX_UNITS][WINDOW_CELLS];
} History;

static inline int16_t *history_of(History *history, Side side, Move move) {
    return &history->gain[side][move.from][window_cell_of(move.from, move.to)];
}

/* Learns from two plans for one position, of which the second scored `change` more. */
void history_learn(History *history, Side side, const Plan *before, const Plan *after, int change)
    PER_PATH(history_learn);

/* Notes that a move could not be made. */
void history_discourage(History *history, Side side, Move move) PER_PATH(history_discourage);

/* Keeps what the policy thinks of the mover's moves. */
void history_note_policy(History *history, const Position *position, const Extensions *extensions)
    PER_PATH(history_note_policy);

/* Gives both the mean of what they know of the moves of the units in a position. */
void history_pool(History *one, History *other, const Position *position) PER_PATH(history_pool);
