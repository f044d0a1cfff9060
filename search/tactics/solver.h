/* What the mover can achieve by force this turn. Everything that it reports has been played out. */
#pragma once

#include "search/base/params.h"
#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

/* An effort is how many positions the solver may look at for a target; params.h has the others. Its
 * whole work is bounded in proportion: to about a millisecond at EFFORT_NORMAL. */
enum { EFFORT_MOST = 1500 };

typedef enum {
    AIM_ANY_KILL,   /* stop at the first */
    AIM_BEST_KILL,  /* look on only for more valuable ones */
    AIM_EVERY_KILL, /* one for each target */
    AIM_ALL         /* those, and pushes and cuts too */
} Aim;

typedef struct {
    UnitSet targets; /* the enemy units to try */
    int effort;
    Aim aim;
    uint64_t seed; /* unless 0, it shuffles the search, so that other ways to a kill come first */
} SolverQuery;

/* The plans hold only the moves that are needed, and none that was made before. */
typedef struct {
    bool wins, raids;
    UnitSet killed, pushed;
    int cut_off;             /* how many enemy units `cut` takes offline, if any */
    Plan win, raid, cut;     /* a raid destroys an arsenal */
    Plan attacks[MAX_UNITS]; /* on each unit killed or pushed into a retreat */
    uint32_t raided;         /* the enemy's arsenals that can be destroyed, by index */
    Plan raid_on[MAX_ARSENALS];
    int cost; /* the work done, in moves tried */
} Tactics;

void solver_solve(const Position *position, SolverQuery query, Tactics *tactics)
    PER_PATH(solver_solve);

/* The most valuable of some units, going by their kinds. */
int solver_best_victim(const Army *army, UnitSet units) PER_PATH(solver_best_victim);
