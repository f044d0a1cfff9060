/* A position as the nets see it. Nothing in it has a direction or names a square, so it means the
 * same on any map. New inputs go last in their list, and need a name in INPUT_SETS. */
#pragma once

#include "search/eval/placement.h"
#include "search/eval/terrain_cache.h"

/* Every trait is a number below this, and picks a row of weights. */
enum { TRAIT_VALUES = 16 };

/* These are the same for a whole army, and most repeat a trait of it or of the enemy. They tell a
 * unit what is at stake. */
typedef enum {
    COMMON_RULES, /* see rules_class; and the army's role */
    COMMON_LEAD,
    COMMON_GAP,
    COMMON_HEADQUARTERS,
    COMMON_ENEMY_HEADQUARTERS,
    COMMON_LAST_ARSENAL,
    COMMON_ENEMY_LAST_ARSENAL,
    COMMON_RAID_RACE,
    COMMON_TRAITS
} CommonTrait;

typedef enum {
    UNIT_KIND,       /* and whether it owes a retreat */
    UNIT_GROUND,     /* see terrain_ground */
    UNIT_LINK,       /* how it is online, and how many cuts would end that */
    UNIT_LOAD,       /* how many units a relay's lines reach */
    UNIT_ATTACK,     /* the strongest that it could face */
    UNIT_MOVES,      /* that this attack takes */
    UNIT_DEFENSE,    /* against it */
    UNIT_MARGIN,     /* the one less the other */
    UNIT_CUT_MARGIN, /* the same after every cut */
    UNIT_ODDS,       /* the fire within two moves, less its defense */
    UNIT_RANGE,      /* the distance to an enemy fighter */
    /* Its turns to an arsenal, beside those of the other side's fastest: for the army's own
     * arsenals, and then for the enemy's. ArmyTrait says which is the first and the last. */
    UNIT_FIRST_GUARD,
    UNIT_LAST_GUARD,
    UNIT_FIRST_RAID,
    UNIT_LAST_RAID,
    UNIT_PLACEMENTS,
    UNIT_WALKS = UNIT_PLACEMENTS + PLACEMENTS,
    UNIT_LAST_WALK = UNIT_WALKS + WALKS - 1,
    /* New traits go here. A new Placement or Walk would shift others under their old weights. */
    UNIT_TRAITS
} UnitTrait;

/* A measure scales one row of weights. So every step of a long march changes the score, where a
 * trait would only change at every fourth. */
typedef enum {
    MEASURE_WALK,       /* to the middle of the enemy's army */
    MEASURE_MARCH,      /* the same for a whole army, which avoids defiles */
    MEASURE_GOAL_MARCH, /* to the enemy's nearest arsenal */
    MEASURE_POST,       /* a relay's; see steps_to_post */
    UNIT_MEASURES
} UnitMeasure;

enum { MEASURE_BITS = 5, MOST_MEASURE = 63 }; /* 1.0 is 32 steps */

/* Counts of units, unless noted. */
typedef enum {
    ARMY_RULES, /* and whether a retreat is owed */
    ARMY_FIGHTERS,
    ARMY_LEAD,         /* in fighters */
    ARMY_HEADQUARTERS, /* relays, and arsenals */
    ARMY_LINKS,        /* relays that radiate, and sources that light a fighter */
    ARMY_LIT,
    ARMY_OFFLINE,
    ARMY_ONE_CUT, /* that one enemy move takes offline */
    ARMY_TWO_CUTS,
    ARMY_SECURE,      /* that no cuts do */
    ARMY_THREATS,     /* that seem lost, and that seem pushed back */
    ARMY_CUT_THREATS, /* that seem lost after cuts, and how many cuts that takes */
    ARMY_GAP,         /* the distance between the armies */
    /* The race to its arsenals, in turns: for the one that the enemy is nearest to, and then for
     * the one that it is furthest from. */
    ARMY_FIRST_RAID,
    ARMY_FIRST_GUARD, /* the enemy's turns less its own */
    ARMY_FIRST_LIGHT, /* the distance to the enemy's lines, which a raider needs */
    ARMY_LAST_RAID,
    ARMY_LAST_GUARD,
    ARMY_LAST_LIGHT,
    ARMY_RAID_TOUR,    /* for one raider to take them all */
    ARMY_RAID_RACE,    /* that, less its own tour of the enemy's */
    ARMY_LAST_ARSENAL, /* how near an enemy is to the only one left, and how it is guarded */
    ARMY_LIGHT_GAP,    /* how near its lines come to the middle of the enemy's army */
    ARMY_TRAITS
} ArmyTrait;

/* A unit's bucket is what its neighbours see of it: its kind, but for these. */
enum { BUCKET_RELAY = RELAY, BUCKET_OFFLINE, BUCKETS };

typedef enum { RELATION_FRIEND, RELATION_ENEMY, RELATIONS } Relation;
typedef enum { ROLE_MOVER, ROLE_OPPONENT, ROLES } Role;

enum {
    NEIGHBOURHOOD = 6, /* in king steps: as far as cavalry threatens */
    OFFSET_SHAPES = (NEIGHBOURHOOD + 1) * (NEIGHBOURHOOD + 2) / 2
};

/* The first five have a lane for each unit. */
typedef struct {
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t bucket[MAX_UNITS];
    uint8_t unit_traits[UNIT_TRAITS][MAX_UNITS];
    uint8_t measures[UNIT_MEASURES][MAX_UNITS];
    uint8_t traits[LANES]; /* for each ArmyTrait */
    uint8_t common_traits[COMMON_TRAITS];
    UnitSet alive;
    UnitSet threatened, hanging; /* the units that might be lost next turn, and that seem to be */
    bool may_be_mated;           /* the game might be */
} ArmyFeatures;

typedef struct {
    ArmyFeatures armies[ROLES];
} Features;

/* The game must not be over. `distances` must serve the position. */
void features_extract(const Position *position, const Distances *distances, TerrainCache *cache,
                      Features *features) PER_PATH(features_extract);

/* Numbers each lane's offset from a square, the same for all its reflections. Returns the lanes
 * that are within the neighbourhood. */
LANES_INLINE UnitSet offset_shapes(const int8_t *rows, const int8_t *columns, int row, int column,
                                   uint8_t shapes[MAX_UNITS]) {
    static const uint8_t triangular[LOOKUP_SIZE] = {0, 1, 3, 6, 10, 15, 21, 28, 36};
    Lanes down = lanes_abs(lanes_subtract(lanes_load(rows), lanes_splat(row)));
    Lanes across = lanes_abs(lanes_subtract(lanes_load(columns), lanes_splat(column)));
    Lanes longer = lanes_max(down, across);
    lanes_store(shapes,
                lanes_add(lanes_lookup(triangular, lanes_min(longer, lanes_splat(NEIGHBOURHOOD))),
                          lanes_min(down, across)));
    return lanes_to_bits(lanes_greater(lanes_splat(NEIGHBOURHOOD + 1), longer));
}
