/* What draws the searching side forward. The evaluation says who stands better, and an army that
 * only listened to it would stop at the first comfortable spot, however far ahead. A campaign picks
 * a goal, posts for the relays and a route for the fighters, and rewards each step along them. */
#pragma once

#include "search/campaign/patience.h"
#include "search/eval/distances.h"

/* It points into itself and into the distances. Rewards are in eighths of a point. */
typedef struct {
    Side side;
    uint8_t route[SQUARES];
    struct {
        const uint8_t *way; /* how far each square is from where the unit should go */
        int start;          /* that, at the root */
        int pull;           /* the reward for coming one nearer */
    } orders[MAX_UNITS];
    int drive;             /* the usual reward for a fighter's step */
    int arsenals, offline; /* at the root: the enemy's, and its own fighters */
} Campaign;

typedef struct {
    int lead;           /* the mover's score, with 100 for an infantry */
    int64_t turn_limit; /* 0 for none */
} Outlook;

/* Also brings the mover's patience up to date. */
void campaign_plan(Campaign *campaign, const Distances *distances, const Position *position,
                   Outlook outlook, Patience *patience);

/* The ground gained since the root, as a score for the campaign's side. A fighter loses by walking
 * out of the network. An arsenal outweighs all the steps that the turn could have made instead. */
static inline int campaign_progress(const Campaign *campaign, const Position *position) {
    enum { STEPS_PER_ARSENAL = 40 };
    const Army *army = &position->armies[campaign->side];
    int taken = campaign->arsenals - position->armies[side_other(campaign->side)].arsenal_count;
    int woken = campaign->offline - bits_count(army->alive & ~army_active(army));
    int sum = campaign->drive * (2 * STEPS_PER_ARSENAL * taken + woken) / 2;
    FOR_EACH_BIT (unit, army_active(army))
        sum += campaign->orders[unit].pull *
               (campaign->orders[unit].start - campaign->orders[unit].way[army_square(army, unit)]);
    return sum / 8;
}
