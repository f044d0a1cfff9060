/* What draws the searching side forward. The evaluation says who stands better, and an army that
 * only listened to it would stop at the first comfortable spot, however far ahead. A campaign picks
 * a goal, posts for the relays and a route for the fighters, and rewards each step along them. */
#pragma once

#include "search/campaign/patience.h"
#include "search/eval/atlas.h"

/* It points into itself and into the atlas. */
typedef struct {
    Side side;
    uint8_t route[SQUARES];
    struct {
        const uint8_t *way; /* how far each square is from where the unit should go */
        int start;          /* that, at the root */
        int pull;           /* the reward for coming one nearer, in eighths */
    } orders[MAX_UNITS];
} Campaign;

typedef struct {
    int lead;           /* the mover's score, with 100 for an infantry */
    int64_t turn_limit; /* 0 for none */
} Outlook;

/* Also brings the mover's patience up to date. */
void campaign_plan(Campaign *campaign, const Atlas *atlas, const Position *position,
                   Outlook outlook, Patience *patience);

/* The ground gained since the root, as a score for the campaign's side. A fighter gains none by
 * walking out of the network. */
static inline int campaign_progress(const Campaign *campaign, const Position *position) {
    const Army *army = &position->armies[campaign->side];
    int sum = 0;
    FOR_EACH_BIT (unit, army_active(army))
        sum += campaign->orders[unit].pull *
               (campaign->orders[unit].start - campaign->orders[unit].way[army_square(army, unit)]);
    return sum / 8;
}
