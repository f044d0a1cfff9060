/* A bonus for advancing, which finishes won games and ends stand-offs. It is zero until the mover
 * is far ahead, or nothing has been destroyed for some turns; a side that is behind gets it only
 * against an enemy that stands still. It counts only at the root and stays below half an infantry,
 * so it chooses only among turns that are about as good. In a long stand-off it grows, but only for
 * turns that leave the enemy no kill. */
#pragma once

#include "search/base/params.h"
#include "search/eval/distances.h"

enum { ABANDONED_GOALS = 2 };
enum { IDLE_DELAY = 8 }; /* the turns after which an enemy is taken to stand still */

/* What one side remembers since anything was last destroyed. All zeros is a side with no past. */
typedef struct {
    int64_t turn_number; /* of the last search */
    int pieces;          /* units and arsenals on the board then */
    int quiet_turns;     /* its own */
    int idle_turns;      /* for which the enemy has stayed on these squares: */
    Bitboard enemy_squares;
    int nearest;       /* the least distance to the goal so far, or 0 */
    int stalled_turns; /* since it was that near */
    int setbacks;      /* goals given up, of which these are the last: */
    Square abandoned[ABANDONED_GOALS];
} ProgressMemory;

/* It points into itself and into the distances. */
typedef struct {
    Side side;
    int most;         /* the bonus for a turn at full speed; nothing else is set if that is 0 */
    int most_at_risk; /* for a turn that leaves the enemy a kill */
    int full_speed, full_retreat; /* the most steps that count, forwards and back */
    int targets;                  /* the enemy's, at the root */
    uint8_t route[SQUARES];
    struct {
        const uint8_t *distances; /* to where the unit should go */
        int start;                /* its own, at the root */
        int weight;
    } units[MAX_UNITS];
} Progress;

typedef struct {
    const Distances *distances;
    int infantry;       /* its worth, in the search's unit */
    int lead;           /* the mover's score, with 100 for an infantry */
    int quiet_turns;    /* to be added to those remembered */
    int64_t turn_limit; /* 0 for none */
} ProgressQuery;

/* Picks a goal, posts for the relays and a route for the fighters, and updates the memory. */
void progress_init(Progress *progress, const Position *root, ProgressQuery query,
                   ProgressMemory *memory);

/* For a position after the root's turn. No march earns more than destroying something. Steps back
 * cost, or an army would earn it for ever by going to and fro. */
static inline int progress_bonus(const Progress *progress, const Position *position) {
    if (!progress->most)
        return 0;
    if (army_pieces(&position->armies[side_other(progress->side)]) < progress->targets)
        return progress->most;
    const Army *army = &position->armies[progress->side];
    int steps = 0;
    FOR_EACH_BIT (unit, army_active(army))
        steps += progress->units[unit].weight *
                 (progress->units[unit].start -
                  progress->units[unit].distances[army_square(army, unit)]);
    steps = int_clamp(steps, -progress->full_retreat, progress->full_speed);
    return progress->most * steps / progress->full_speed;
}
