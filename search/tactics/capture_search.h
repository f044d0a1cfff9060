/* The search for moves that destroy one given unit, with the enemy's lines as they are: by massing
 * fire, stopping support, reconnecting attackers, or closing every square of retreat. */
#pragma once

#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef enum { CAPTURE_FAILS, CAPTURE_PUSHES, CAPTURE_KILLS } CaptureResult;

typedef enum {
    GOAL_PUSH, /* a kill, or failing that a retreat */
    GOAL_KILL, /* it reports a retreat only if it comes upon one */
    GOAL_WIN   /* only a kill that ends the game */
} CaptureGoal;

typedef struct {
    int target;
    int effort; /* about the most positions to look at */
    CaptureGoal goal;
    uint64_t seed; /* unless 0, it shuffles the moves */
} CaptureQuery;

/* What it finds has been played out, and `plan` then has the turn from `start` on: it may put its
 * moves before those that led to `position`. No retreat may be owed. It takes its work, in moves
 * tried, off `*budget`, and gives up when that is spent. */
CaptureResult capture_search(const Position *start, const Position *position, CaptureQuery query,
                             int *budget, Plan *plan) PER_PATH(capture_search);

/* The fighting units that might be near enough to attack a square this turn. */
static inline UnitSet capture_units_near(const Army *army, int row, int column) {
    enum { LONGEST_RANGE = 3 };
    Offsets offsets = army_offsets(army, row, column);
    UnitSet slow = lanes_to_bits(offsets_within(offsets, LONGEST_RANGE + 1));
    UnitSet swift = lanes_to_bits(offsets_within(offsets, LONGEST_RANGE + 2)) & army->swift;
    return (slow | swift) & ~army->relays;
}
