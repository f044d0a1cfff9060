/* How much of the way to a fight an army has left: a sum of distances, each weighed by a pace that
 * self-play has learnt. The value net's neurons are too rough for this. An army that follows them
 * comes to rest in a dip, where here every step of a march counts. */
#pragma once

#include "search/eval/features.h"

/* Steps, summed over the units, unless noted. New ones go last, and need a name in INPUT_SETS. */
typedef enum {
    /* Each of these three is for slow fighters, swift ones and relays. See UnitMeasure. */
    ROUTE_MARCH,
    ROUTE_GOAL_MARCH = ROUTE_MARCH + 3,
    ROUTE_LAST_STEPS = ROUTE_GOAL_MARCH + 3, /* of the march, where the enemy is near */
    ROUTE_POST = ROUTE_LAST_STEPS + 3,
    ROUTE_GOAL_LINE, /* for the relays, to where they would light an enemy arsenal */
    ROUTE_HUNT,      /* for the fighters, to the enemy's nearest relay */
    ROUTE_VANGUARD,  /* the shortest march of a fighter */
    ROUTE_RAIDER,    /* and the shortest to an arsenal */
    ROUTE_LIGHT_GAP,
    ROUTE_SHORTFALL,    /* what its best attack lacks */
    ROUTE_OFFLINE,      /* a count of its fighters */
    ROUTE_ENEMY_ONLINE, /* and of the enemy's */
    ROUTES
} Route;

/* For the opponent, in the position that has these features. Each pace is stored less 1. */
int routes_way(const int16_t paces[ROUTES], const Position *position, const Features *features)
    PER_PATH(routes_way);
