/* Alpha-beta over candidate turns. */
#pragma once

#include "search/turns/score_turn.h"

typedef struct {
    int count;
    Plan plans[MAX_LINE_TURNS];
} Pv;

typedef struct {
    int alpha, beta;
} ScoreWindow;

/* The score of a candidate of a node at `ply` and `depth`, with the line that it begins. */
int alphabeta_try(SearchThread *thread, const Position *position, int ply, int depth,
                  Candidate candidate, ScoreWindow window, Pv *line) PER_PATH(alphabeta_try);
