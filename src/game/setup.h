/* A position described square by square, with nothing derived: what the formats read and write. */
#pragma once

#include "src/game/square.h"
#include "src/game/unit.h"

typedef enum {
    TERRAIN_PLAIN,
    TERRAIN_MOUNTAIN,
    TERRAIN_PASS,
    TERRAIN_FORTRESS,
    TERRAIN_NORTH_ARSENAL,
    TERRAIN_SOUTH_ARSENAL
} Terrain;

typedef struct {
    uint8_t terrain; /* a Terrain */
    bool occupied;
    uint8_t side, kind; /* the unit's Side and UnitKind; 0 on an empty square */
} Cell;

typedef struct {
    Square from, to;
} Move;

/* Where a turn stands. */
typedef struct {
    int64_t number; /* from 1; each side's turn counts */
    Side side;
    bool battle;
    bool attack_spent;   /* on an arsenal */
    uint16_t move_count; /* so wide that there is no padding, and equal states have equal bytes */
    Move moves[MOVES_PER_TURN];
    Square must_retreat; /* the mover's unit that owes a retreat, or NO_SQUARE */
    Square retreated;    /* the unit that made one, where it may not attack; or NO_SQUARE */
} TurnState;

typedef struct {
    Cell cells[SQUARES];
    TurnState turn;
} Setup;

static inline TurnState turn_state_begin(Side side, int64_t number) {
    return (TurnState){
        .number = number, .side = side, .must_retreat = NO_SQUARE, .retreated = NO_SQUARE};
}

static inline Terrain terrain_arsenal(Side side) {
    return side == NORTH ? TERRAIN_NORTH_ARSENAL : TERRAIN_SOUTH_ARSENAL;
}

static inline int terrain_defense(Terrain terrain) {
    return terrain == TERRAIN_FORTRESS ? 4 : terrain == TERRAIN_PASS ? 2 : 0;
}
