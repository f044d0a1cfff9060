/* What the mover's units can do in a position, in a form that is easy to correct for one move. */
#pragma once

#include "src/game/network_update.h"

typedef struct {
    Position scratch; /* if there is a front, a copy in which to move units about */
    alignas(32) uint8_t moves[MAX_UNITS]; /* how many each of the regular units has, if online */
    /* These four are set only if there is a front. */
    int8_t reserves[MAX_UNITS];         /* see combat_reserves */
    int8_t present_reserves[MAX_UNITS]; /* the same, but exact where one more unit could tell */
    Bitboard lifelines; /* the squares between a radiating enemy source and a unit that it lights */
    Bitboard screens;   /* those between an enemy that might not hold and one that supports it */

    UnitSet reachers[SQUARES]; /* the regular units that could enter each square if it were empty */
    const Position *position;
    const Army *army, *enemy;
    Side side;
    UnitSet waiting;   /* those that have a move left after the next one, if online */
    UnitSet regular;   /* those of them whose paths no friend can block */
    Connection direct; /* see connection_begin */
    UnitSet targets;
    UnitSet weak;  /* the enemies that one more attacker might turn into targets */
    UnitSet front; /* the units that one move could bring into a combat */
    bool engaged;  /* some unit would have an enemy in range if it were online */
} Survey;

/* How far from a target a unit has a part in the combat: by its fire, or by blocking support,
 * which comes from a cannon's range at most. */
static inline int survey_combat_range(UnitKind kind) {
    return kind == CAVALRY ? CHARGE_DEPTH
                           : int_max(unit_type(kind)->range, unit_type(CANNON)->range - 1);
}

/* The mover must be free to move: not in battle, owing no retreat, and with its attack unspent. */
void survey_position(Survey *survey, const Position *position) PER_PATH(survey_position);
