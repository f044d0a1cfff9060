/* Alpha-beta over candidate turns. A depth is a doubling of effort, not a turn: it buys longer
 * annealing and more candidates, and every few depths one more turn of look-ahead. */
#pragma once

#include "search/core/judge.h"

typedef struct {
    int count;
    Plan plans[MAX_LINE_TURNS];
} Variation;

typedef struct {
    int alpha, beta;
} ScoreWindow;

/* How many candidates a node of this depth grows, and with how many steps each. */
int alphabeta_width(int depth) PER_PATH(alphabeta_width);
int alphabeta_steps(int depth) PER_PATH(alphabeta_steps);

/* The score of a candidate of a node at `ply` and `depth`, with the line that it begins. */
int alphabeta_try(Worker *worker, const Position *position, int ply, int depth, Candidate candidate,
                  ScoreWindow window, Variation *line) PER_PATH(alphabeta_try);
