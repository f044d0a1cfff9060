/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/worker.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    int merit;  /* what annealing goes by: the score, unless it was judged warily */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* Plays a plan in a position at `ply`, and scores the result: the calm evaluation, less what the
 * solver proves that the enemy can destroy. A score below `floor` may be too high. */
Candidate judge_plan(Worker *worker, const Position *position, int ply, Plan plan, int floor)
    PER_PATH(judge_plan);

/* The same, but its merit is the worst that comes of the next ply's killers, up to a little above
 * its score. Here it is a merit below `floor` that may be too high. Together with blended scores
 * and longer annealing of replies, this measured 41 Elo in 220 games at 5,000 nodes. */
Candidate judge_warily(Worker *worker, const Position *position, int ply, Plan plan, int floor)
    PER_PATH(judge_warily);

/* The mover's score if it destroys nothing. */
int judge_calm(Worker *worker, const Position *position) PER_PATH(judge_calm);

/* Whether the game is over, and if so the mover's score. */
bool judge_ending(const Worker *worker, const Position *position, int ply, int *score)
    PER_PATH(judge_ending);
