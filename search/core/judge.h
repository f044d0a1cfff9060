/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/worker.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* Plays a plan in a position at `ply`, and scores the result: the calm evaluation, less what the
 * solver proves that the enemy can destroy. A score below `floor` may be too high. */
Candidate judge_plan(Worker *worker, const Position *position, int ply, Plan plan, int floor)
    PER_PATH(judge_plan);

/* The mover's score if it destroys nothing. */
int judge_calm(Worker *worker, const Position *position) PER_PATH(judge_calm);

/* Whether the game is over, and if so the mover's score. */
bool judge_ending(const Worker *worker, const Position *position, int ply, int *score)
    PER_PATH(judge_ending);
