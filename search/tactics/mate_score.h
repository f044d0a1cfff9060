/* A very cheap score of how near one side is to ending the game. It only guides the choice of turns
 * for search/tactics/mate_search.h: no claim rests on it. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { FULL_SHARE = 16 };

/* The two ways to win. Elimination counts as a hunt, like the collapse of the network. */
enum { ROUTE_ARSENALS = 1, ROUTE_HUNT = 2 };

typedef struct {
    Side attacker;
    uint32_t routes;
    int offline_share;         /* what an offline attacker counts for, out of FULL_SHARE */
    int turns, defender_turns; /* that each side has left */
} MateGoal;

/* Walking distances to arsenals, worked out as they are needed. It starts with a count of 0. */
typedef struct {
    int count;
    Square squares[SIDES * MAX_ARSENALS];
    uint8_t steps[SIDES * MAX_ARSENALS][SQUARES];
} ArsenalWalks;

/* The routes on which the attacker has the reach to win in so many turns. */
uint32_t mate_routes(const Position *position, Side attacker, int turns) PER_PATH(mate_routes);

/* Higher is better for the attacker. */
int mate_score(const Position *position, const MateGoal *goal, ArsenalWalks *walks)
    PER_PATH(mate_score);
