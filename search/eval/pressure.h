/* Between equals a stand-off may really be best, so the value net alone never starts a fight. A
 * side that presses also wants to get on: a turn gets a bonus for the way that it saves over a
 * pass; see routes.h. */
#pragma once

#include "search/base/params.h"
#include "search/eval/evaluate.h"
#include "src/game/lull.h"

/* All zeros is a side that does not press. */
typedef struct {
    int urgency;      /* the bonus of a capture, or of a march at full speed */
    int most_at_risk; /* the bonus of a turn that leaves the enemy a kill */
    int under_fire;   /* the cost of a march into a kill for which the enemy need not move */
    int way;          /* after a pass */
    int targets;      /* the enemy's pieces before the turn */
} Pressure;

/* It grows with each quiet turn: sooner with a lead, and much later with a deficit. So the price
 * that a side pays for starting a fight rises only with the time that it has waited. */
static inline int urgency_of_waiting(const Lull *lull, int lead) {
    int waited = lull->quiet_turns / SIDES - URGENCY_DELAY +
                 lead / (lead > 0 ? LEAD_PER_TURN : DEFICIT_PER_TURN);
    return int_clamp(URGENCY_PER_TURN * waited, 0, MOST_URGENCY);
}

/* An enemy that stands still does not use its chances, so a poor score is no reason to hold back.
 * With a deficit of several pieces the assault has failed, and to go on would feed it the rest. */
static inline int urgency_of_siege(const Lull *lull, Side enemy, int deficit) {
    if (deficit >= FAILED_SIEGE)
        return 0;
    int idle =
        int_min(lull->idle_turns[enemy] - IDLE_DELAY, IDLE_DELAY + lull->quiet_turns / SIDES);
    return URGENCY_PER_IDLE_TURN * int_max(idle, 0);
}

/* With less, the policy does better to propose the moves that it would anyway. */
static inline bool pressure_is_felt(Pressure pressure) {
    return pressure.urgency >= FELT_URGENCY;
}

/* The mover's, times `zeal` percent. It is none if a pass would end the game. */
Pressure pressure_of(Evaluator *evaluator, const Position *position, int stand_pat,
                     const Lull *lull, int zeal) PER_PATH(pressure_of);

/* Whether the mover, in the last position evaluated, can destroy a unit without moving. */
bool pressure_exposes(const Evaluator *evaluator, const Position *position)
    PER_PATH(pressure_exposes);

/* For the position after the turn, which must be the last that was evaluated. Steps back cost, or
 * an army would earn it for ever by going to and fro. The net fears every kill alike, but an enemy
 * that stands still makes only those that take no move, so these cost more. */
static inline int pressure_bonus(Pressure pressure, const Evaluator *evaluator,
                                 const Position *after) {
    const int full = FULL_MARCH * NEURON_ONE;
    if (!pressure.urgency || army_pieces(&after->armies[after->turn.side]) < pressure.targets)
        return pressure.urgency;
    int saved = pressure.way - evaluate_way(evaluator, after);
    bool exposed = pressure.under_fire && pressure_exposes(evaluator, after);
    return pressure.urgency * int_clamp(saved, -full, full) / full - exposed * pressure.under_fire;
}
