/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/thread.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    int merit;  /* what annealing goes by: the score, unless it was judged warily */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* Plays a plan in a position at `ply`, and scores the result: the calm evaluation, less what the
 * solver proves that the enemy can destroy. A score below `floor` may be too high. */
Candidate score_turn(SearchThread *thread, const Position *position, int ply, Plan plan, int floor)
    PER_PATH(score_turn);

/* The same, but its merit is the worst that comes of the next ply's killers, up to a little above
 * its score. Here it is a merit below `floor` that may be too high. Together with blended scores
 * and longer annealing of replies, this measured 41 Elo in 220 games at 5,000 nodes. */
Candidate score_against_killers(SearchThread *thread, const Position *position, int ply, Plan plan,
                                int floor) PER_PATH(score_against_killers);

/* The mover's score if it destroys nothing. */
int score_static(SearchThread *thread, const Position *position) PER_PATH(score_static);

/* Whether the game is over, and if so the mover's score. */
bool score_game_over(const SearchThread *thread, const Position *position, int ply, int *score)
    PER_PATH(score_game_over);
