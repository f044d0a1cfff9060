/* The moves that could be added to a turn, as the policy sees them. They are described in the
 * position that the turn leads to as it is, where the side that made it is the opponent.
 * New traits go last, and need a name in INPUT_SETS. */
#pragma once

#include "search/eval/features.h"
#include "src/game/plan.h"

enum { MAX_MOVES = MAX_UNITS * (WINDOW_CELLS - 1) };

/* Most are the change that the move makes to a distance, for each class of unit. */
typedef enum {
    MOVE_STEP,   /* its shape, and the class of unit */
    MOVE_GROUND, /* of the destination */
    MOVE_LIT,    /* which sides' lines reach the destination */
    MOVE_LOAD,   /* the change in a relay's */
    MOVE_FEED,   /* how near it comes to cutting a line */
    MOVE_RANGE,  /* to an enemy fighter */
    MOVE_PLACEMENTS,
    MOVE_WALKS = MOVE_PLACEMENTS + PLACEMENTS,
    MOVE_MARCH =
        MOVE_WALKS + WALKS, /* MEASURE_MARCH, or a relay's MEASURE_POST; only if pressing */
    MOVE_TRAITS
} MoveTrait;

/* To the policy, a unit's bucket also shows how safe it is. */
enum { SAFE, THREATENED, HANGING, VICTIM, DANGERS, POLICY_BUCKETS = BUCKETS * DANGERS };

typedef struct {
    uint8_t unit;
    int8_t row, column; /* of the destination */
    uint8_t traits[MOVE_TRAITS];
} MoveFeatures;

typedef struct {
    uint8_t buckets[ROLES][MAX_UNITS];
    uint8_t stage; /* how many moves the turn has, and whether it attacks or leaves a victim */
    int count;
    MoveFeatures moves[MAX_MOVES]; /* those of a unit are together */
} MoveList;

/* Moves that could be added to a turn, with the policy's opinion of each. */
typedef struct {
    int count;
    Move moves[MAX_MOVES];
    int logits[MAX_MOVES];
} Extensions;

enum { STAGES = 4 * MOVES_PER_TURN };

/* A turn with room for another move, and what is known of the position after it. */
typedef struct {
    const Position *before, *after;
    const Plan *plan;
    const Features *features;
    int victim;    /* the unit that the enemy can then destroy, or NO_UNIT */
    bool pressing; /* the turn is also judged by how soon it brings a capture */
} PartialTurn;

/* Lists the steps of units that have not moved to squares that are empty. It leaves it to
 * make_turn to find a place in the turn at which each is legal, so a few will prove not to be. */
void move_features_extract(const PartialTurn *turn, const Distances *distances, MoveList *list)
    PER_PATH(move_features_extract);

static inline Move move_of(const MoveFeatures *move, const ArmyFeatures *army) {
    return (Move){square_at(army->row[move->unit], army->column[move->unit]),
                  square_at(move->row, move->column)};
}
