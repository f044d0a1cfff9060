#include "search/eval/campaign.h"

enum { CLOSE_ENOUGH = 2, RELAY_CLOSE_ENOUGH = 4 };

static int total_walk(const Atlas *atlas, const Army *army, Square goal) {
    int sum = 0;
    FOR_EACH_BIT (unit, army->alive)
        sum += atlas->walk[goal][army_square(army, unit)];
    return sum;
}

/* The enemy unit that is nearest to the army as a whole. */
static Square choose_goal(const Atlas *atlas, const Position *position) {
    const Army *army = &position->armies[position->turn.side];
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    Square goal = army_square(enemy, bits_first(enemy->alive));
    FOR_EACH_BIT (unit, enemy->alive)
        if (total_walk(atlas, army, army_square(enemy, unit)) < total_walk(atlas, army, goal))
            goal = army_square(enemy, unit);
    return goal;
}

void campaign_plan(Campaign *campaign, const Atlas *atlas, const Position *position, int lead,
                   int64_t turn_limit) {
    (void)turn_limit;
    const uint8_t *walk = atlas->walk[choose_goal(atlas, position)];
    int drive = 3 + int_clamp(lead, 0, 600) * 10 / 1000;
    campaign->side = position->turn.side;
    for (int square = 0; square < SQUARES; square++) {
        campaign->fighter[square] =
            (int16_t)(-drive * int_clamp(walk[square] - CLOSE_ENOUGH, 0, 40));
        campaign->relay[square] =
            (int16_t)(-drive * int_clamp(walk[square] - RELAY_CLOSE_ENOUGH, 0, 40));
    }
    campaign->at_start = 0;
    campaign->at_start = campaign_progress(campaign, position);
}
