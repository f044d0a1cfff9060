#include "search/tactics/mate_score.h"

#include "search/base/params.h"
#include "src/game/army.h"

enum { FURTHEST_WALK = 14, MOST_VICTIMS = 3, LONGEST_RANGE = 3 };

/* Nearness counts from so many steps away, and spare and lacking steps up to so many. */
enum {
    FIRE_STEPS = 3,
    GUARD_STEPS = 4,
    HUNT_STEPS = 6,
    MOST_HUNT_STEPS = 10,
    MOST_SPARE_STEPS = 3,
    MOST_LATE_STEPS = 7
};

enum { OFFLINE_GUARD_SHARE = 3 }; /* out of FULL_SHARE */

static inline int speed_of(const Army *army, int unit) {
    return 1 + bits_have(army->swift, unit);
}

/* An offline relay can move, but seldom has the cover for a second step. */
static inline int speed_now(const Army *army, int unit) {
    return 1 + bits_have(army->swift & (army->online | ~army->relays), unit);
}

/* The units that can get within `range` of a square in so many turns. */
static inline UnitSet within_reach(const Army *army, int row, int column, int range, int turns) {
    Offsets offsets = army_offsets(army, row, column);
    return lanes_to_bits(offsets_within(offsets, range + turns)) |
           (lanes_to_bits(offsets_within(offsets, range + 2 * turns)) & army->swift);
}

static bool reaches_arsenals(const Position *position, Side attacker, int turns) {
    const Army *army = &position->armies[attacker];
    Side defender = side_other(attacker);
    int attacks = position->armies[defender].arsenal_count;
    if (attacks > turns || !rules_have(position->rules, RULE_NETWORKS))
        return false;
    for (int index = 0; index < position->armies[defender].arsenal_count; index++) {
        const Source *arsenal = position_arsenal(position, defender, index);
        if (!(within_reach(army, arsenal->row, arsenal->column, 0, turns) & army->troops))
            return false;
        attacks += position_holds(position, defender, arsenal->square);
    }
    return attacks <= turns;
}

/* Whether there is time to kill all the victims, one a turn, if each runs a square a turn. */
static bool reaches_victims(const Position *position, Side attacker, UnitSet victims, int turns) {
    const Army *army = &position->armies[attacker];
    const Army *enemy = &position->armies[side_other(attacker)];
    int count = bits_count(victims);
    for (int killed = 1; killed <= count && count <= turns; killed++) {
        int deadline = turns - count + killed;
        /* A lone victim may run into a corner. */
        int range = count == 1 ? LONGEST_RANGE : LONGEST_RANGE - deadline;
        int reached = 0;
        FOR_EACH_BIT (victim, victims)
            reached +=
                (within_reach(army, enemy->row[victim], enemy->column[victim], range, deadline) &
                 ~army->relays) != 0;
        if (reached < killed)
            return false;
    }
    return count <= turns;
}

uint32_t mate_routes(const Position *position, Side attacker, int turns) {
    const Army *enemy = &position->armies[side_other(attacker)];
    bool hunt = reaches_victims(position, attacker, enemy->alive & enemy->troops, turns) ||
                (rules_have(position->rules, RULE_COLLAPSE_LOSES) &&
                 rules_have(position->rules, RULE_NETWORKS) &&
                 reaches_victims(position, attacker, enemy->alive & enemy->relays, turns));
    return (reaches_arsenals(position, attacker, turns) ? ROUTE_ARSENALS : 0) |
           (hunt ? ROUTE_HUNT : 0);
}

static const uint8_t *walks_to(ArsenalWalks *walks, const Map *map, Square arsenal) {
    for (int index = 0; index < walks->count; index++)
        if (walks->squares[index] == arsenal)
            return walks->steps[index];
    walks->squares[walks->count] = arsenal;
    uint8_t *steps = memset(walks->steps[walks->count++], FURTHEST_WALK, SQUARES);
    Square queue[SQUARES] = {arsenal};
    steps[arsenal] = 0;
    for (int next = 0, end = 1; next < end; next++)
        FOR_EACH_BIT (cell, map->passable[queue[next]] & WINDOW_NEIGHBOURS) {
            Square square = window_square(queue[next], cell);
            if (steps[square] > steps[queue[next]] + 1) {
                steps[square] = (uint8_t)(steps[queue[next]] + 1);
                queue[end++] = square;
            }
        }
    return steps;
}

/* What each attacker counts for, out of FULL_SHARE. */
typedef struct {
    const MateGoal *goal;
    UnitSet active, relinkable; /* the second are one move of a relay from its lines */
} Shares;

static inline Shares shares_of(const Army *army, const MateGoal *goal) {
    Shares shares = {goal, army_active(army), 0};
    FOR_EACH_BIT (relay, shares.active == army->alive ? 0 : army->radiating) {
        Offsets offsets = army_offsets(army, army->row[relay], army->column[relay]);
        Lanes rows = lanes_abs(offsets.rows);
        Lanes columns = lanes_abs(offsets.columns);
        int speed = speed_of(army, relay);
        shares.relinkable |= lanes_to_bits(lanes_or(
            lanes_greater(lanes_splat(speed + 1), lanes_min(rows, columns)),
            lanes_greater(lanes_splat(speed + 1), lanes_abs(lanes_subtract(rows, columns)))));
    }
    return shares;
}

static inline int share_of(const Shares *shares, int unit) {
    int offline = shares->goal->offline_share;
    return bits_have(shares->active, unit)       ? FULL_SHARE
           : bits_have(shares->relinkable, unit) ? offline
                                                 : offline * 2 / 3;
}

/* The best of some values, and a part of the others. */
typedef struct {
    int best, sum;
} Group;

static inline void group_add(Group *group, int value) {
    group->best = int_max(group->best, value);
    group->sum += value;
}

/* Of some units' values, each times its share. */
LANES_INLINE Group group_of(Lanes values, UnitSet units, const Shares *shares) {
    Group group = {0};
    while (units) {
        int unit = bits_first(units);
        UnitSet alike = units & (bits_have(shares->active, unit) ? shares->active
                                 : bits_have(shares->relinkable, unit)
                                     ? shares->relinkable & ~shares->active
                                     : ~(shares->relinkable | shares->active));
        Lanes theirs = lanes_and(values, lanes_from_bits(alike));
        int most = UINT8_MAX - lanes_least(lanes_subtract(lanes_splat(-1), theirs));
        group.best = int_max(group.best, share_of(shares, unit) * most);
        group.sum += share_of(shares, unit) * lanes_sum(theirs);
        units &= ~alike;
    }
    return group;
}

/* `slack` is how many steps a unit has to spare on its way. Being in time is what counts; the
 * slopes on both sides only draw a unit the right way. */
static inline int arrival_value(int slack) {
    return slack >= 0 ? IN_TIME + STEP_TO_SPARE * int_min(slack, MOST_SPARE_STEPS)
                      : int_max(JUST_LATE + STEP_LATE * slack, 0);
}

/* The raiders who can get there in time, against the guards who can. On each side the best unit
 * counts in full and the others by half. The raiders also count the fire that they could bring on a
 * guard a turn earlier, and the guards their defense, the more the nearer they stand. */
static inline int score_arsenal(const Position *position, const Shares *shares,
                                const Source *arsenal, const uint8_t steps[SQUARES]) {
    const MateGoal *goal = shares->goal;
    const Army *army = &position->armies[goal->attacker];
    const Army *enemy = &position->armies[side_other(goal->attacker)];
    Group raiders = {0};
    Group guards = {0};
    int fire = 0;
    FOR_EACH_BIT (unit, army->troops & within_reach(army, arsenal->row, arsenal->column,
                                                    MOST_LATE_STEPS, goal->turns)) {
        int walk = steps[army_square(army, unit)];
        int share = share_of(shares, unit);
        int speed = speed_now(army, unit);
        group_add(&raiders, share * arrival_value(speed * goal->turns - walk));
        const UnitType *type = unit_type(army->kind[unit]);
        int gap = walk - type->range - speed * int_max(goal->turns - 1, 1);
        fire += share * type->attack * int_clamp(FIRE_STEPS - gap, 0, FIRE_STEPS + 1);
    }
    FOR_EACH_BIT (unit, within_reach(enemy, arsenal->row, arsenal->column, MOST_LATE_STEPS,
                                     goal->defender_turns)) {
        int walk = steps[army_square(enemy, unit)];
        int value = arrival_value(speed_now(enemy, unit) * goal->defender_turns - walk) +
                    int_max(GUARD_STEPS - walk, 0) * 2 * unit_type(enemy->kind[unit])->defense +
                    (walk ? 0 : ON_THE_ARSENAL);
        group_add(&guards,
                  value * (bits_have(army_active(enemy), unit) ? FULL_SHARE : OFFLINE_GUARD_SHARE));
    }
    int others = int_min(raiders.sum - raiders.best, MOST_FOR_A_CROWD * FULL_SHARE);
    return (raiders.best + others / 2 + fire - guards.best - (guards.sum - guards.best) / 2) /
           FULL_SHARE;
}

/* How far from where it stands each fighter can fire after so many turns. */
LANES_INLINE Lanes reaches_of(const Army *army, int turns) {
    uint8_t reaches[LOOKUP_SIZE] = {0};
    for (UnitKind kind = INFANTRY; kind < RELAY; kind++)
        reaches[kind] = (uint8_t)unit_type(kind)->range;
    return lanes_add(lanes_add(lanes_lookup(reaches, lanes_load(army->kind)), lanes_splat(turns)),
                     lanes_and(lanes_from_bits(army->swift), lanes_splat(turns)));
}

/* The cells around a victim that hunters could bring under fire. */
typedef struct {
    Window any, online, online_twice;
} Cover;

LANES_INLINE Cover cover_of(const Army *army, UnitSet hunters, Offsets offsets, Lanes reaches) {
    int8_t rows[MAX_UNITS];
    int8_t columns[MAX_UNITS];
    int8_t ranges[MAX_UNITS];
    lanes_store(rows, offsets.rows);
    lanes_store(columns, offsets.columns);
    lanes_store(ranges, reaches);
    hunters &= lanes_to_bits(lanes_greater(lanes_add(reaches, lanes_splat(WINDOW_SIDE / 2 + 1)),
                                           offsets_distance(offsets)));
    Cover cover = {0};
    FOR_EACH_BIT (unit, hunters) {
        Window cells =
            lanes_to_bits(offsets_within(window_offsets(rows[unit], columns[unit]), ranges[unit]));
        cover.any |= cells;
        cells &= -(Window)bits_have(army->online, unit);
        cover.online_twice |= cover.online & cells;
        cover.online |= cells;
    }
    return cover;
}

/* How near a victim is to being caught: the part of its flight squares that one hunter could bring
 * under fire in time, and that two could; whether none is left; and how near the hunters are. Its
 * supporters and its cover count against that. */
static inline int score_victim(const Position *position, const Shares *shares, int victim) {
    const MateGoal *goal = shares->goal;
    const Army *army = &position->armies[goal->attacker];
    const Army *enemy = &position->armies[side_other(goal->attacker)];
    Square square = army_square(enemy, victim);
    int flight = bits_have(army_active(enemy), victim) ? speed_now(enemy, victim) : 0;
    Window squares = bit(WINDOW_CENTRE);
    if (flight && goal->defender_turns)
        squares |= position->map->passable[square] & ~bitboard_window(&position->units, square) &
                   (flight == 1 ? WINDOW_NEIGHBOURS : ~(Window)0);
    Offsets offsets = army_offsets(army, enemy->row[victim], enemy->column[victim]);
    Lanes reaches = lanes_add(reaches_of(army, goal->turns),
                              lanes_splat(-flight * int_max(goal->defender_turns - 1, 0)));
    Lanes nearness =
        lanes_subtract(lanes_add(reaches, lanes_splat(HUNT_STEPS)),
                       lanes_min_unsigned(offsets_distance(offsets), lanes_splat(ROWS + COLUMNS)));
    UnitSet near =
        army->alive & ~army->relays & lanes_to_bits(lanes_greater(nearness, lanes_splat(0)));
    Group hunters = group_of(lanes_min(nearness, lanes_splat(MOST_HUNT_STEPS)), near, shares);

    Cover cover = cover_of(army, near, offsets, reaches);
    int covered =
        FLIGHT_COVERED * (FULL_SHARE * bits_count(squares & cover.online) +
                          goal->offline_share * bits_count(squares & cover.any & ~cover.online)) +
        FLIGHT_COVERED_TWICE * FULL_SHARE * bits_count(squares & cover.online_twice);
    bool may_flee = squares & ~cover.online;
    UnitSet support = army_in_line(enemy, enemy->row[victim], enemy->column[victim], 2) &
                      enemy->online & ~enemy->relays;
    return (covered / bits_count(squares) + HUNTER_STEP * hunters.best / 2 +
            int_min(HUNTER_STEP * hunters.sum, MOST_FOR_A_CROWD * FULL_SHARE) / 2) /
               FULL_SHARE +
           (may_flee ? 0 : NO_FLIGHT) - VICTIM_SUPPORT * bits_count(support) -
           VICTIM_COVER * terrain_defense(position->map->terrain[square]);
}

/* Each victim that is left costs more than hunting it can earn, so a kill always gains. With the
 * relays gone, the units that an arsenal lights have to be cut off or killed. */
static inline int score_hunt(const Position *position, const Shares *shares) {
    Side defender = side_other(shares->goal->attacker);
    const Army *enemy = &position->armies[defender];
    bool collapses = rules_have(position->rules, RULE_COLLAPSE_LOSES) &&
                     rules_have(position->rules, RULE_NETWORKS);
    UnitSet victims = enemy->alive & (collapses ? enemy->relays : enemy->troops);
    UnitSet lit = 0; /* whoever an arsenal lights outlasts the relays */
    for (int index = 0; index < enemy->arsenal_count && collapses; index++)
        lit |= position_arsenal(position, defender, index)->lights & ~victims;
    int score = -LIT_UNIT * bits_count(lit) - ONLINE_UNIT * bits_count(enemy->online);
    FOR_EACH_BIT (victim, victims)
        score += score_victim(position, shares, victim) - VICTIM_LEFT;
    if (victims || !lit)
        return score;
    int sum = 0;
    int count = 0;
    FOR_EACH_BIT (victim, lit)
        sum += count++ < MOST_VICTIMS ? score_victim(position, shares, victim) : 0;
    return score + sum / count - LIT_UNITS_LEFT;
}

int mate_score(const Position *position, const MateGoal *goal, ArsenalWalks *walks) {
    Side defender = side_other(goal->attacker);
    const Army *army = &position->armies[goal->attacker];
    const Army *enemy = &position->armies[defender];
    /* Material breaks ties. Like a victim, each arsenal that is left costs more than nearing it
     * earns. */
    int score = OWN_UNIT * bits_count(army->alive) + OWN_ONLINE * bits_count(army->online) +
                OWN_RELAY * bits_count(army->radiating) - ENEMY_UNIT * bits_count(enemy->alive) -
                ENEMY_ACTIVE * bits_count(army_active(enemy)) -
                ENEMY_RELAY * bits_count(enemy->radiating) +
                ANY_ARSENAL * (army->arsenal_count - enemy->arsenal_count);
    Shares shares = shares_of(army, goal);
    for (int index = 0; goal->routes & ROUTE_ARSENALS && index < enemy->arsenal_count; index++) {
        const Source *arsenal = position_arsenal(position, defender, index);
        score += score_arsenal(position, &shares, arsenal,
                               walks_to(walks, position->map, arsenal->square)) -
                 ARSENAL_LEFT;
    }
    return score + (goal->routes & ROUTE_HUNT ? score_hunt(position, &shares) : 0);
}
