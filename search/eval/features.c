#include "search/eval/features.h"

#include "search/eval/threats.h"
#include "search/tactics/line_cuts.h"
#include "src/game/combat.h"

enum {
    THREAT_MARGIN = -3, /* with a lower estimate, there is seldom a kill */
    ATTACK_PER_MOVE = 4,
    MIDDLE = TRAIT_VALUES / 2 /* stands for 0 in a trait that has a sign */
};

/* One army's part of the work. */
typedef struct {
    const Position *position;
    const TerrainCache *cache;
    const Army *army, *enemy;
    Side side;
    UnitSet fighters;
    LineCuts cuts;
    ArmyFeatures *features, *enemy_features;
} Extraction;

LANES_INLINE void put_units(ArmyFeatures *features, int trait, Lanes values) {
    lanes_store(features->unit_traits[trait],
                lanes_min_unsigned(values, lanes_splat(TRAIT_VALUES - 1)));
}

static inline void put_army(ArmyFeatures *features, ArmyTrait trait, int value) {
    features->traits[trait] = (uint8_t)int_clamp(value, 0, TRAIT_VALUES - 1);
}

/* Two small counts as one trait. */
static inline int pair_of(int minor, int major) {
    return int_min(minor, 3) + 4 * int_min(major, 3);
}

LANES_INLINE Lanes value_for(UnitSet units, int value) {
    return lanes_and(lanes_from_bits(units), lanes_splat(value));
}

LANES_INLINE UnitSet at_least(Lanes values, int least) {
    return lanes_to_bits(lanes_greater(values, lanes_splat(least - 1)));
}

/* Steps once for each 2^shift of the values, from 0 at `lowest`. */
LANES_INLINE Lanes graded(Lanes values, int lowest, int shift) {
    Lanes bounded = lanes_min(lanes_max(values, lanes_splat(lowest)), lanes_splat(lowest + 100));
    return lanes_shift_down(lanes_subtract(bounded, lanes_splat(lowest)), shift);
}

/* Exact for short distances, and then ever coarser. */
LANES_INLINE Lanes compressed(Lanes steps) {
    return lanes_min(lanes_min(steps, lanes_add(lanes_shift_down(steps, 1), lanes_splat(2))),
                     lanes_add(lanes_shift_down(steps, 2), lanes_splat(8)));
}

/* The preset that the rules are most like, or PRESETS without networks. */
static inline int rules_class(Rules rules) {
    return !rules_have(rules, RULE_NETWORKS)               ? PRESETS
           : !rules_have(rules, RULE_RELAYS_ARE_TROOPS)    ? PRESET_DEBORD
           : !rules_have(rules, RULE_MOUNTAINS_BLOCK_FIRE) ? PRESET_PYKRIEG
                                                           : PRESET_STANDARD;
}

static inline void extract_material(const Extraction *work) {
    const Army *army = work->army;
    ArmyFeatures *features = work->features;
    Square retreating = work->position->turn.must_retreat;
    UnitSet owing = retreating == NO_SQUARE ? 0 : army_at(army, retreating);
    int rules = rules_class(work->position->rules);
    Lanes kind = lanes_load(army->kind);
    features->alive = army->alive;
    features->may_be_mated = bits_count(army->alive & army->troops) == 1;
    lanes_store(features->row, lanes_load(army->row));
    lanes_store(features->column, lanes_load(army->column));
    lanes_store(features->bucket, lanes_max(lanes_min(kind, lanes_splat(BUCKET_RELAY)),
                                            value_for(~army_active(army), BUCKET_OFFLINE)));
    put_units(features, UNIT_KIND, lanes_add(kind, value_for(owing, UNIT_KINDS)));
    features->common_traits[COMMON_RULES] =
        (uint8_t)pair_of(rules, work->side != work->position->turn.side);
    put_army(features, ARMY_RULES, pair_of(rules, owing != 0));
    put_army(features, ARMY_FIGHTERS, bits_count(work->fighters));
    put_army(features, ARMY_LEAD,
             MIDDLE + bits_count(work->fighters) -
                 bits_count(work->enemy->alive & ~work->enemy->relays));
    put_army(features, ARMY_HEADQUARTERS,
             pair_of(bits_count(army->alive & army->relays), army->arsenal_count));
}

static inline void extract_network(const Extraction *work) {
    enum { GRADES = CUT_GRADES + 2 };
    const Army *army = work->army;
    const UnitSet *exposed = work->cuts.exposed;
    ArmyFeatures *features = work->features;
    UnitSet lit = 0;
    UnitSet lit_twice = 0;
    int lighting = 0;
    for (uint64_t rest = army_sources(army); rest; rest &= rest - 1) {
        int source = __builtin_ctzll(rest);
        UnitSet lights = work->position->sources[source][work->side].lights;
        lights &= source < army->relay_count ? ~bit(source) : ~(UnitSet)0;
        lit_twice |= lit & lights;
        lit |= lights;
        lighting += (lights & work->fighters) != 0;
    }
    Lanes link = lanes_add(value_for(lit, GRADES), value_for(lit_twice, GRADES));
    link = lanes_add(link, value_for(army->online, 1));
    for (int grade = 0; grade < CUT_GRADES; grade++)
        link = lanes_add(link, value_for(army->online & ~exposed[grade], 1));
    put_units(features, UNIT_LINK, link);
    put_units(features, UNIT_LOAD, lanes_splat(0));
    FOR_EACH_BIT (relay, army->radiating)
        features->unit_traits[UNIT_LOAD][relay] = (uint8_t)int_min(
            bits_count(work->position->sources[relay][work->side].lights), TRAIT_VALUES - 1);

    int secure = bits_count(work->cuts.secure & work->fighters);
    put_army(features, ARMY_LINKS, pair_of(bits_count(army->radiating), lighting));
    put_army(features, ARMY_LIT, bits_count(lit & work->fighters));
    put_army(features, ARMY_OFFLINE, bits_count(work->fighters & ~army->online));
    put_army(features, ARMY_ONE_CUT, bits_count(exposed[0]));
    put_army(features, ARMY_TWO_CUTS, bits_count(exposed[1]));
    put_army(features, ARMY_SECURE, secure);
    features->may_be_mated |= bits_count(army->alive & army->relays) <= 1 && secure <= 1;
}

/* The attacks that begin by cutting lines, with the moves that the cuts leave. */
LANES_INLINE void extract_cut_threats(const Extraction *work, const Threats *threats) {
    const UnitSet *exposed = work->cuts.exposed;
    ArmyFeatures *features = work->features;
    Lanes spare = lanes_subtract(
        lanes_subtract(lanes_splat(MOVES_PER_TURN - CUT_GRADES), lanes_from_bits(exposed[0])),
        lanes_from_bits(exposed[1]));
    Lanes lacking = lanes_max(lanes_subtract(threats->moves, spare), lanes_splat(0));
    Lanes unsupported = lanes_subtract(threats->attack, threats->secure_defense);
    Lanes margin = unsupported;
    for (int times = 0; times < ATTACK_PER_MOVE; times++)
        margin = lanes_subtract(margin, lacking);

    UnitSet attacked = exposed[CUT_GRADES - 1] & at_least(threats->attack, 1);
    UnitSet lost = attacked & at_least(margin, RETREAT_MARGIN);
    put_army(features, ARMY_CUT_THREATS,
             lost ? pair_of(bits_count(lost), !(lost & exposed[0]) + !(lost & exposed[1])) : 0);
    features->hanging |= lost & exposed[1];
    features->threatened |= attacked & at_least(margin, THREAT_MARGIN);
    if (work->cuts.secure & work->fighters)
        features->threatened |= work->cuts.secure & at_least(unsupported, CAPTURE_MARGIN);
}

static inline void extract_threats(const Extraction *work) {
    ArmyFeatures *features = work->features;
    Threats threats;
    threats_estimate(work->position, work->side, &work->cache->armies[work->side],
                     work->cuts.secure, &threats);
    Lanes safe = lanes_is_zero(threats.attack);
    Lanes margin = lanes_subtract(threats.attack, threats.defense);
    Lanes cut_margin = lanes_subtract(threats.attack, threats.secure_defense);
    put_units(features, UNIT_ATTACK, lanes_shift_down(threats.attack, 2));
    put_units(features, UNIT_MOVES, threats.moves);
    put_units(features, UNIT_DEFENSE, lanes_shift_down(threats.defense, 2));
    put_units(features, UNIT_MARGIN, lanes_without(graded(margin, -11, 0), safe));
    put_units(features, UNIT_CUT_MARGIN, lanes_without(graded(cut_margin, -18, 1), safe));
    put_units(features, UNIT_ODDS,
              graded(lanes_subtract(threats.looming, threats.defense), -32, 2));
    put_units(features, UNIT_RANGE, threats.nearest);

    UnitSet attacked = work->army->alive & ~lanes_to_bits(safe);
    UnitSet pushed = attacked & at_least(margin, RETREAT_MARGIN);
    UnitSet lost = pushed & (at_least(margin, CAPTURE_MARGIN) | ~army_active(work->army));
    put_army(features, ARMY_THREATS, pair_of(bits_count(lost), bits_count(pushed & ~lost)));
    put_army(features, ARMY_CUT_THREATS, 0);
    features->hanging = lost;
    features->threatened = attacked & at_least(margin, THREAT_MARGIN);
    if (work->cuts.exposed[CUT_GRADES - 1])
        extract_cut_threats(work, &threats);
}

static inline void extract_placements(const Extraction *work, const Outline outlines[SIDES]) {
    const UnitTerrain *terrain = &work->cache->armies[work->side];
    ArmyFeatures *features = work->features;
    Lanes steps[PLACEMENTS];
    placements_measure(work->position, outlines, work->side, work->army, 0, steps);
    int gap = int_max(abs(outlines[NORTH].row - outlines[SOUTH].row),
                      abs(outlines[NORTH].column - outlines[SOUTH].column));
    /* As the distance in front of its own army's middle, or behind. */
    steps[PLACEMENT_ENEMY_CENTRE] = graded(steps[PLACEMENT_ENEMY_CENTRE], gap - MIDDLE, 0);
    steps[PLACEMENT_ENEMY_RELAY] = compressed(steps[PLACEMENT_ENEMY_RELAY]);
    for (int placement = 0; placement < PLACEMENTS; placement++)
        put_units(features, UNIT_PLACEMENTS + placement, steps[placement]);
    for (int walk = 0; walk < WALKS; walk++) {
        Lanes walks = lanes_load(terrain->walks[walk]);
        bool to_line = walk == WALK_TO_SUPPLY || walk == WALK_TO_GOAL_LINE;
        put_units(features, UNIT_WALKS + walk, to_line ? walks : compressed(walks));
    }
    put_units(features, UNIT_GROUND, lanes_load(terrain->ground));
    put_army(features, ARMY_GAP, int_min(gap, gap / 2 + 4));
}

/* How the army would get at the enemy's, and be supplied there. */
static inline void extract_routes(const Extraction *work) {
    const UnitTerrain *terrain = &work->cache->armies[work->side];
    const uint8_t *steps[UNIT_MEASURES] = {terrain->walk, terrain->march, terrain->goal_march,
                                           terrain->post};
    bool networks = rules_have(work->position->rules, RULE_NETWORKS);
    for (UnitMeasure measure = 0; measure < UNIT_MEASURES; measure++) {
        Lanes most = lanes_splat(networks || measure != MEASURE_GOAL_MARCH ? MOST_MEASURE : 0);
        lanes_store(work->features->measures[measure],
                    lanes_min_unsigned(lanes_load(steps[measure]), most));
    }
    put_army(work->features, ARMY_LIGHT_GAP, terrain->light_gap);
}

LANES_INLINE Lanes turns_to_walk(const uint8_t walks[MAX_UNITS], const Army *army) {
    Lanes steps = lanes_load(walks);
    return lanes_select(lanes_from_bits(army->swift), lanes_half_up(steps), steps);
}

LANES_INLINE int fewest_turns(Lanes turns, UnitSet units) {
    return lanes_least(lanes_select(lanes_from_bits(units), turns, lanes_splat(UNREACHABLE)));
}

/* The walk from an arsenal to the nearest square on an enemy line, were no units in the way. */
static inline int steps_to_light(const Extraction *work, const Distances *distances,
                                 Square arsenal) {
    int steps = UNREACHABLE;
    for (uint64_t rest = army_sources(work->enemy); rest; rest &= rest - 1) {
        Square source =
            work->position->sources[__builtin_ctzll(rest)][side_other(work->side)].square;
        steps = int_min(steps, distances->to_lines[arsenal][source]);
    }
    return steps;
}

/* Who gets to one of the army's arsenals when, in turns. */
typedef struct {
    Lanes guards, raiders;
    int guard, raid; /* the fastest of each that can move */
    Square square;
} Race;

LANES_INLINE Race race_to(const Extraction *work, int arsenal) {
    const UnitTerrain *terrain = work->cache->armies;
    Race race = {
        turns_to_walk(terrain[work->side].to_arsenal[work->side][arsenal], work->army),
        turns_to_walk(terrain[side_other(work->side)].to_arsenal[work->side][arsenal], work->enemy),
        .square = position_arsenal(work->position, work->side, arsenal)->square};
    race.guard = fewest_turns(race.guards, army_active(work->army));
    race.raid = fewest_turns(race.raiders, army_active(work->enemy) & work->enemy->troops);
    return race;
}

static inline int last_arsenal_state(const Extraction *work, const Race *race) {
    enum { HELD, HELD_UNDER_THREAT, GUARD_STATES = 5, LAST_TURN = 3 };
    if (work->army->arsenal_count > 1 || race->raid > LAST_TURN)
        return 0;
    bool threatened = army_at(work->army, race->square) & work->features->threatened;
    int state = race->guard  ? int_min(HELD_UNDER_THREAT + race->guard, GUARD_STATES - 1)
                : threatened ? HELD_UNDER_THREAT
                             : HELD;
    return 1 + int_max(race->raid - 1, 0) * GUARD_STATES + state;
}

/* A near race is told exactly, and a far one by who is ahead. */
LANES_INLINE void put_unit_races(const Extraction *work, const Race *first, const Race *last) {
    put_units(work->features, UNIT_FIRST_GUARD,
              lanes_add(lanes_min(first->guards, lanes_splat(3)),
                        lanes_splat(pair_of(0, int_max(first->raid - 1, 0)))));
    put_units(work->enemy_features, UNIT_FIRST_RAID,
              lanes_add(lanes_min(graded(first->raiders, 1, 0), lanes_splat(3)),
                        lanes_splat(pair_of(0, first->guard))));
    put_units(work->features, UNIT_LAST_GUARD,
              graded(last->guards, int_min(last->raid, TRAIT_VALUES) - MIDDLE, 0));
    put_units(work->enemy_features, UNIT_LAST_RAID,
              graded(last->raiders, int_min(last->guard, TRAIT_VALUES) - MIDDLE / 2, 0));
}

/* Returns the turns that the enemy needs for all the arsenals. */
static inline int extract_raids(const Extraction *work, const Distances *distances) {
    Race ends[2];
    ends[0] = ends[1] = race_to(work, 0);
    for (int arsenal = 1; arsenal < work->army->arsenal_count; arsenal++) {
        Race race = race_to(work, arsenal);
        if (race.raid < ends[0].raid)
            ends[0] = race;
        if (race.raid >= ends[1].raid)
            ends[1] = race;
    }
    for (int end = 0; end < 2; end++) {
        const Race *race = &ends[end];
        int first = end ? ARMY_LAST_RAID : ARMY_FIRST_RAID;
        put_army(work->features, first, race->raid);
        put_army(work->features, first + 1,
                 race->guard ? int_min(MIDDLE + race->raid - race->guard, TRAIT_VALUES - 2)
                             : TRAIT_VALUES - 1);
        put_army(work->features, first + 2, steps_to_light(work, distances, race->square));
    }
    put_unit_races(work, &ends[0], &ends[1]);
    put_army(work->features, ARMY_LAST_ARSENAL, last_arsenal_state(work, &ends[0]));
    work->features->may_be_mated |= ends[0].raid <= 1;
    int tour = ends[0].raid + (distances->walk[ends[0].square][ends[1].square] + 1) / 2;
    put_army(work->features, ARMY_RAID_TOUR, int_min(tour, tour / 2 + 3));
    return tour;
}

/* Without networks the arsenals count for nothing. */
static inline int extract_no_raids(const Extraction *work) {
    memset(work->features->traits + ARMY_FIRST_RAID, TRAIT_VALUES - 1,
           ARMY_LAST_ARSENAL - ARMY_FIRST_RAID);
    put_army(work->features, ARMY_LAST_ARSENAL, 0);
    for (int trait = UNIT_FIRST_GUARD; trait <= UNIT_LAST_RAID; trait++)
        put_units(work->features, trait, lanes_splat(TRAIT_VALUES - 1));
    return 0;
}

static inline void put_common_traits(ArmyFeatures *own, const ArmyFeatures *enemy) {
    uint8_t *common = own->common_traits;
    common[COMMON_LEAD] = own->traits[ARMY_LEAD];
    common[COMMON_GAP] = own->traits[ARMY_GAP];
    common[COMMON_HEADQUARTERS] = own->traits[ARMY_HEADQUARTERS];
    common[COMMON_ENEMY_HEADQUARTERS] = enemy->traits[ARMY_HEADQUARTERS];
    common[COMMON_LAST_ARSENAL] = own->traits[ARMY_LAST_ARSENAL];
    common[COMMON_ENEMY_LAST_ARSENAL] = enemy->traits[ARMY_LAST_ARSENAL];
    common[COMMON_RAID_RACE] = own->traits[ARMY_RAID_RACE];
}

void features_extract(const Position *position, const Distances *distances, TerrainCache *cache,
                      Features *features) {
    Outline outlines[SIDES];
    for (Side side = NORTH; side <= SOUTH; side++)
        outline_init(&outlines[side], position, side);
    terrain_cache_update(cache, distances, position,
                         (Square[]){outlines[NORTH].middle, outlines[SOUTH].middle});
    int tours[ROLES] = {0};
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        Extraction work;
        work.position = position;
        work.cache = cache;
        work.side = (Side)((int)position->turn.side ^ (int)role);
        work.army = &position->armies[work.side];
        work.enemy = &position->armies[side_other(work.side)];
        work.fighters = work.army->alive & ~work.army->relays;
        work.features = &features->armies[role];
        work.enemy_features = &features->armies[!role];
        line_cuts_find(position, work.side, army_active(work.enemy) & work.enemy->troops,
                       &work.cuts);
        extract_material(&work);
        extract_network(&work);
        extract_threats(&work);
        extract_placements(&work, outlines);
        extract_routes(&work);
        tours[role] = rules_have(position->rules, RULE_NETWORKS) ? extract_raids(&work, distances)
                                                                 : extract_no_raids(&work);
    }
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        put_army(&features->armies[role], ARMY_RAID_RACE, MIDDLE + tours[role] - tours[!role]);
        put_common_traits(&features->armies[role], &features->armies[!role]);
    }
}
