/* What the mover's units can do in a position, in a form that is easy to correct for one move. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

typedef struct {
    alignas(32) uint8_t moves[MAX_UNITS]; /* how many each of the regular units has, if online */
    int8_t reserves[MAX_UNITS];           /* see combat_reserves */
    int8_t present_reserves[MAX_UNITS];   /* the same, but exact where that is below zero */
    Position scratch;                     /* a copy, in which one unit at a time is moved about */
    Bitboard lifelines; /* the squares between a radiating enemy source and a unit that it lights */
    Bitboard screens;   /* those between an enemy that might not hold and one that supports it */
    UnitSet reachers[SQUARES]; /* the regular units that could enter each square if it were empty */
    const Position *position;
    const Army *army, *enemy;
    Side side;
    UnitSet waiting; /* those that have a move left after the next one, if online */
    UnitSet regular; /* those of them whose paths no friend can block */
    UnitSet targets;
    bool engaged; /* an enemy is on the star of a unit that could fire */
} Survey;

/* The mover must be free to move: not in battle, owing no retreat, and with its attack unspent. */
void survey_position(Survey *survey, const Position *position) PER_PATH(survey_position);
