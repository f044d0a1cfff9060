/* What one side remembers of its campaign from turn to turn, so that it gives up a goal that it
 * gets no nearer to. All zeros is a side with no past. */
#pragma once

#include "src/game/position.h"

enum { SHUNNED_GOALS = 2 };

typedef struct {
    int64_t turn_number; /* of the last note */
    int pieces;          /* units and arsenals on the board then */
    int nearest;         /* the least distance to the goal so far, or 0 */
    int idle_turns;      /* since it was that near */
    int setbacks;        /* goals given up since anything was destroyed */
    Square shunned[SHUNNED_GOALS];
} Patience;

/* Starts afresh if anything was destroyed, or if this is not the same game going on. */
void patience_review(Patience *patience, const Position *position);

/* Records how far the army is from its goal. Only a turn's first note counts. */
void patience_note(Patience *patience, const Position *position, Square goal, int distance);

/* Whether a square lies near a goal that was lately given up. */
bool patience_shuns(const Patience *patience, Square square);
