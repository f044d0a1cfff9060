/* Alpha-beta over candidate turns. */
#pragma once

#include "search/core/judge.h"

typedef struct {
    int count;
    Plan plans[MAX_LINE_TURNS];
} Variation;

typedef struct {
    int alpha, beta;
} ScoreWindow;

/* The score of a candidate of a node at `ply` and `depth`, with the line that it begins. */
int alphabeta_try(Worker *worker, const Position *position, int ply, int depth, Candidate candidate,
                  ScoreWindow window, Variation *line) PER_PATH(alphabeta_try);
