/* What draws the searching side forward. The fitted terms say who stands better, and two armies
 * that only listened to them might never meet; this adds a reward for closing in on one goal, which
 * grows with the lead and as the turn limit comes near. */
#pragma once

#include "search/eval/atlas.h"

typedef struct {
    Side side;
    int16_t fighter[SQUARES], relay[SQUARES]; /* the reward for standing on each square */
    int at_start;                             /* their sum at the root */
} Campaign;

/* `lead` is the mover's score, with 100 for an infantry; `turn_limit` is 0 for none. */
void campaign_plan(Campaign *campaign, const Atlas *atlas, const Position *position, int lead,
                   int64_t turn_limit);

/* The ground gained since the root, for the campaign's side. */
static inline int campaign_progress(const Campaign *campaign, const Position *position) {
    const Army *army = &position->armies[campaign->side];
    int sum = -campaign->at_start;
    FOR_EACH_BIT (unit, army->alive & ~army->relays)
        sum += campaign->fighter[army_square(army, unit)];
    FOR_EACH_BIT (unit, army->alive & army->relays)
        sum += campaign->relay[army_square(army, unit)];
    return sum;
}
