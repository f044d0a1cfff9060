#include "search/campaign/campaign.h"

#include "search/campaign/posts.h"
#include "search/campaign/route.h"

enum {
    VANGUARD = 6, /* fighters, about as many as it takes to storm a goal */
    ROUT = 500,   /* a lead at which only winning matters, and no longer more kills */
    URGENT_TURNS = 60
};

/* How much further than it is a goal is taken to be. */
enum { ARSENAL_DETOUR = 4, UNIT_DETOUR_IN_A_ROUT = 6, SHUNNED_WALK = 20 };

/* Rewards for a step, in eighths of a point. */
enum { USUAL_DRIVE = 24, DRIVE_PER_INFANTRY = 16, RELAY_SHARES = 3 };

/* The mean distance of the nearest few active fighters, times VANGUARD. */
static int vanguard_distance(const Army *army, const uint8_t distances[SQUARES]) {
    UnitSet fighters = army->alive & ~army->relays;
    UnitSet left = fighters & army->online ? fighters & army->online : army->alive;
    int sum = 0;
    int count = 0;
    for (; left && count < VANGUARD; count++) {
        int nearest = bits_first(left);
        FOR_EACH_BIT (unit, left)
            if (distances[army_square(army, unit)] < distances[army_square(army, nearest)])
                nearest = unit;
        sum += distances[army_square(army, nearest)];
        left &= ~bit(nearest);
    }
    return sum * VANGUARD / int_max(count, 1);
}

typedef struct {
    const Atlas *atlas;
    const Army *army;
    const Patience *patience;
    Goal best;
    int least_cost;
} Choice;

static void consider_goal(Choice *choice, Goal goal, int detour) {
    detour += SHUNNED_WALK * patience_shuns(choice->patience, goal.square);
    int cost =
        vanguard_distance(choice->army, choice->atlas->walk[goal.square]) + VANGUARD * detour;
    if (cost < choice->least_cost) {
        choice->least_cost = cost;
        choice->best = goal;
    }
}

static Goal choose_goal(const Atlas *atlas, const Position *position, int lead,
                        const Patience *patience) {
    Side side = position->turn.side;
    const Army *enemy = &position->armies[side_other(side)];
    Choice choice = {atlas, &position->armies[side], patience, {0}, INT32_MAX};
    bool networks = rules_have(position->rules, RULE_NETWORKS);
    bool rout = lead >= ROUT;
    FOR_EACH_BIT (unit, enemy->alive)
        consider_goal(&choice, (Goal){army_square(enemy, unit), 2},
                      !rout                            ? 0
                      : bits_have(enemy->online, unit) ? UNIT_DETOUR_IN_A_ROUT
                                                       : SHUNNED_WALK);
    for (int index = 0; networks && index < enemy->arsenal_count; index++)
        consider_goal(&choice,
                      (Goal){position_arsenal(position, side_other(side), index)->square, 0},
                      rout ? 0 : ARSENAL_DETOUR);
    return choice.best;
}

/* The reward for a fighter's step. It grows with the lead, with each goal that was given up, and as
 * the turn limit comes near; an army that is behind is content to wait. */
static int drive_for(const Position *position, Outlook outlook, const Patience *patience) {
    int drive = USUAL_DRIVE + int_clamp(outlook.lead, -400, 1000) * DRIVE_PER_INFANTRY / 100;
    if (outlook.lead < -60)
        return int_max(drive, 0);
    int64_t left = outlook.turn_limit - position->turn.number;
    bool urgent = outlook.turn_limit && left < URGENT_TURNS && outlook.lead > 100;
    return drive + drive * (int_min(patience->setbacks, 4) + urgent) / 2;
}

void campaign_plan(Campaign *campaign, const Atlas *atlas, const Position *position,
                   Outlook outlook, Patience *patience) {
    const Army *army = &position->armies[position->turn.side];
    patience_review(patience, position);
    Goal goal = choose_goal(atlas, position, outlook.lead, patience);
    Posts posts;
    posts_choose(&posts, atlas, position, goal.square, (uint64_t)patience->setbacks);
    route_chart(campaign->route, position, goal, &posts.lit);

    int drive = drive_for(position, outlook, patience);
    int distance = vanguard_distance(army, atlas->walk[goal.square]);
    campaign->side = position->turn.side;
    FOR_EACH_BIT (unit, army->alive) {
        campaign->orders[unit].way = campaign->route;
        campaign->orders[unit].pull = bits_have(army->relays, unit) ? 0 : drive / ROUTE_STEP;
    }
    for (int index = 0; index < posts.count; index++) {
        int relay = posts.relays[index];
        campaign->orders[relay].way = atlas->walk[posts.squares[index]];
        campaign->orders[relay].pull = drive * RELAY_SHARES;
        distance += VANGUARD * campaign->orders[relay].way[army_square(army, relay)] / 2;
    }
    FOR_EACH_BIT (unit, army->alive)
        campaign->orders[unit].start = campaign->orders[unit].way[army_square(army, unit)];
    patience_note(patience, position, goal.square, distance);
}
