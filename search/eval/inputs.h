/* A position as the neural net sees it. Nothing in it has a direction or names a square, so it
 * reads the same on a mirrored board, and means the same on any map. */
#pragma once

#include "search/eval/terms.h"
#include "src/base/integer.h"
#include "src/game/unit.h"

#include <stdlib.h>

/* What is known of each unit, as a number below TRAIT_SIZE. */
typedef enum {
    TRAIT_KIND,       /* and whether it owes a retreat */
    TRAIT_GROUND,     /* its terrain, and how hemmed in that is */
    TRAIT_LINK,       /* how it is online, and how many cuts would end that */
    TRAIT_ATTACK,     /* the strongest that it could face */
    TRAIT_MOVES,      /* that this attack takes */
    TRAIT_DEFENSE,    /* against it */
    TRAIT_MARGIN,     /* the one less the other */
    TRAIT_CUT_MARGIN, /* the same after every cut */
    TRAIT_ODDS,       /* the fire within two moves, less its defense */
    TRAIT_RANGE,      /* the distance to an enemy that can fight */
    TRAIT_LINE_RANGE, /* to a line that feeds an enemy */
    TRAIT_SPREAD,     /* to the middle of its army */
    TRAIT_SUPPLY,     /* the walks of its Site */
    TRAIT_HOME,
    TRAIT_GOAL,
    TRAITS
} Trait;

/* How a unit looks to its neighbours: as its kind, but for these. */
enum { LOOK_RELAY = RELAY, LOOK_OFFLINE, LOOKS };

enum {
    TRAIT_SIZE = 16,
    NEIGHBOURHOOD = 5, /* in king steps */
    OFFSET_SHAPES = (NEIGHBOURHOOD + 1) * (NEIGHBOURHOOD + 2) / 2
};

/* Each array has a lane for each unit. */
typedef struct {
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t look[MAX_UNITS];
    uint8_t traits[TRAITS][MAX_UNITS];
    UnitSet alive;
} ArmyFeatures;

typedef struct {
    ArmyFeatures armies[ROLES];
} Features;

/* Numbers an offset, the same for all its reflections; OFFSET_SHAPES or more is out of sight. */
static inline int offset_shape(int rows, int columns) {
    int longer = int_max(abs(rows), abs(columns));
    return longer * (longer + 1) / 2 + int_min(abs(rows), abs(columns));
}
