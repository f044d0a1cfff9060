/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/thread.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    int merit;  /* what annealing goes by: the score, unless killers were tried against it */
    int bonus;  /* the part of both that rewards progress, at the root */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* Plays a plan in a position at `ply`, and scores the result: the evaluation, less what the solver
 * proves that the enemy can destroy. A score below `floor` may be too high. */
Candidate score_turn(SearchThread *thread, const Position *position, int ply, Plan plan, int floor)
    PER_PATH(score_turn);

/* The same, but its merit is the worst that comes of the next ply's killers, up to a little above
 * its score. Here it is a merit below `floor` that may be too high. */
Candidate score_against_killers(SearchThread *thread, const Position *position, int ply, Plan plan,
                                int floor) PER_PATH(score_against_killers);

/* As score_turn without a floor. There are no extensions to a full turn, or to one that ends the
 * game. */
Candidate score_with_extensions(SearchThread *thread, const Position *position, int ply, Plan plan,
                                Extensions *extensions) PER_PATH(score_with_extensions);

/* Whether the game is over, and if so the mover's score. */
bool score_game_over(const SearchThread *thread, const Position *position, int ply, int *score)
    PER_PATH(score_game_over);
