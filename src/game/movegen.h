/* Where units can go, and the list of legal actions. */
#pragma once

#include "src/game/action.h"
#include "src/game/position.h"
#include "src/simd/path.h"

/* Where a two-step move can end that crosses one of these neighbours of the centre. */
static inline Window movegen_rides(Rules rules, Window crossings) {
    enum { ONE_STRAIGHT = 0x22880, TWO_STRAIGHT = 0x404404 };
    Window ends = window_spread(crossings);
    if (rules_have(rules, RULE_RIDES_ZIGZAG))
        return ends;
    return (ends & ~TWO_STRAIGHT) | window_spread(crossings & ONE_STRAIGHT);
}

/* Where a unit of either side could go, whether or not it may move now. */
Window movegen_destinations(const Position *position, Side side, int unit)
    PER_PATH(movegen_destinations);

/* A side's arsenals in the window around a square. */
Window movegen_arsenals(const Position *position, Side owner, Square centre)
    PER_PATH(movegen_arsenals);

/* The mover's units that may move now. */
UnitSet movegen_ready(const Position *position) PER_PATH(movegen_ready);

/* The enemies on whom an attack would not fail. */
UnitSet movegen_targets(const Position *position) PER_PATH(movegen_targets);

/* The moves, the attacks that would not fail, and `pass`; nothing once the game is over. */
void movegen_list_actions(const Position *position, ActionList *list)
    PER_PATH(movegen_list_actions);

/* The length of that list. */
int movegen_count_actions(const Position *position) PER_PATH(movegen_count_actions);
