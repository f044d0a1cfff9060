#include "search/campaign/campaign.h"

#include "search/campaign/posts.h"
#include "search/campaign/roles.h"
#include "search/campaign/route.h"
#include "src/game/army.h"

/* Leads, with 100 for an infantry. */
enum { BEHIND = -60, FAR_BEHIND = -400, ROUT = 500, GREATEST_LEAD = 2500 };

enum { URGENT_TURNS = 60, MOST_SETBACKS = 4, MOST_IN_A_ROUT = 16 };

/* Rewards for a step. Against this usual drive, 64 measured -15 Elo and 200 measured -40, give or
 * take 30, in 400 games each at 300 nodes. */
enum { USUAL_DRIVE = 112, DRIVE_PER_INFANTRY = 16 };

/* How many times the usual reward some units' steps earn. */
enum { RELAY_SHARES = 3, SPEARHEAD_SHARES = 3, GUARD_SHARES = 6 };

/* The reward for a fighter's step. It grows with the lead, and twice as fast in a rout. Unless the
 * army is behind, it also grows with each goal that was given up, and near the turn limit. */
static int drive_for(const Position *position, Outlook outlook, const Patience *patience) {
    int lead = int_clamp(outlook.lead, FAR_BEHIND, GREATEST_LEAD);
    int drive = USUAL_DRIVE + (lead + int_max(lead - ROUT, 0)) * DRIVE_PER_INFANTRY / 100;
    if (lead < BEHIND)
        return drive;
    int64_t left = outlook.turn_limit - position->turn.number;
    bool urgent = outlook.turn_limit && left < URGENT_TURNS && lead > 100;
    int setbacks = int_min(patience->setbacks, lead < ROUT ? MOST_SETBACKS : MOST_IN_A_ROUT);
    return drive + drive * (setbacks + urgent) / 2;
}

static void give_order(Campaign *campaign, const Army *army, int unit, const uint8_t *way,
                       int pull) {
    campaign->orders[unit].way = way;
    campaign->orders[unit].start = way[army_square(army, unit)];
    campaign->orders[unit].pull = pull;
}

void campaign_plan(Campaign *campaign, const Distances *distances, const Position *position,
                   Outlook outlook, Patience *patience) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    patience_review(patience, position);
    bool rout = outlook.lead >= ROUT;
    Goal goal = goal_choose(distances, position, rout, patience);
    const uint8_t *walks = distances->walk[goal.square];
    UnitSet spearhead = rout ? roles_spearhead(position, walks) : 0;
    int guard = roles_guard(distances, position);
    UnitSet marching = army->alive & ~(guard == NO_UNIT ? 0 : bit(guard));
    UnitSet served = spearhead ? spearhead | army->relays : army->alive;
    Posts posts;
    posts_choose(&posts, distances, position, goal.square, marching & served,
                 (uint64_t)patience->setbacks);
    route_chart(campaign->route, position, goal, &posts.lit);

    int drive = drive_for(position, outlook, patience);
    campaign->side = side;
    campaign->drive = drive;
    campaign->arsenals = position->armies[side_other(side)].arsenal_count;
    campaign->offline = bits_count(army->alive & ~army_active(army));
    FOR_EACH_BIT (unit, army->alive) {
        int shares = bits_have(spearhead, unit) ? SPEARHEAD_SHARES : !bits_have(army->relays, unit);
        give_order(campaign, army, unit, campaign->route, drive * shares / ROUTE_STEP);
    }
    int distance = roles_distance(army, spearhead ? spearhead : roles_vanguard(army, walks), walks);
    for (int index = 0; index < posts.count; index++) {
        int relay = posts.relays[index];
        give_order(campaign, army, relay, distances->walk[posts.squares[index]],
                   drive * RELAY_SHARES);
        distance += SIXTHS * campaign->orders[relay].start / 2;
    }
    if (guard != NO_UNIT)
        give_order(campaign, army, guard,
                   distances->walk[position_arsenal(position, side, 0)->square],
                   drive * GUARD_SHARES);
    patience_note(patience, position, goal.square, distance);
}
