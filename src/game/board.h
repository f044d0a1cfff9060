/* The rules as ordinary functions, for all code outside the hot loops. A Position is a value: copy
 * it by assignment to try an action. Lists of units and squares go row by row. */
#pragma once

#include "src/game/action.h"
#include "src/game/legality.h"
#include "src/game/position.h"

/* Builds the map and the position. The setup must be one that the rules allow: at most MAX_UNITS
 * and MAX_ARSENALS a side, no unit on a mountain, no troop on an enemy arsenal, and a turn state
 * whose squares hold the mover's units. A unit that owes a retreat and has none is destroyed. */
void position_init(Position *position, Map *map, const Setup *setup, Rules rules);

typedef struct {
    Side side;
    UnitKind kind;
    Square square;
    bool online;
    bool moved; /* this turn */
} UnitInfo;

/* False if the square is empty. */
bool position_unit_at(const Position *position, Square square, UnitInfo *unit);

/* The units of both sides. Returns how many there are. */
int position_units(const Position *position, UnitInfo units[SIDES * MAX_UNITS]);

/* A destroyed arsenal is plain. */
Terrain position_terrain(const Position *position, Square square);

/* The moves, the attacks that would not fail, and `pass`; nothing once the game is over. */
void position_legal_actions(const Position *position, ActionList *list);

/* Only the moves from a square and the attack on it. */
void position_legal_actions_at(const Position *position, Square square, ActionList *list);

/* Plays an action that legality_refusal allows. */
void position_play(Position *position, Action action);

/* Plays the action and returns NULL, or changes nothing and returns the reason. */
const char *position_try(Position *position, Action action);

/* A line of communication: `length` squares, at least one, from an arsenal or a relay. */
typedef struct {
    Square from, to;
    int direction, length;
} Ray;

enum { MAX_RAYS = MAX_SOURCES * DIRECTIONS };

/* Returns how many there are. */
int position_rays(const Position *position, Side side, Ray rays[MAX_RAYS]);

/* The squares of a side's rays, and those from which they start. */
Bitboard position_lit_squares(const Position *position, Side side);

/* The squares of both sides' offline units. */
Bitboard position_offline(const Position *position);

typedef enum {
    EFFECT_MOVE,
    EFFECT_ARSENAL, /* a move that destroys one */
    EFFECT_PASS,
    EFFECT_FAIL,
    EFFECT_RETREAT,
    EFFECT_CAPTURE
} EffectKind;

/* "move", "arsenal", "pass", "fail", "retreat" or "capture". */
const char *effect_name(EffectKind kind);

/* The units that add something to one side of a combat. */
typedef struct {
    int count;
    struct {
        Square square;
        int value;
    } units[MAX_UNITS];
} CombatShares;

typedef struct {
    EffectKind result; /* fail, retreat or capture */
    int attack, defense;
    int terrain; /* the part of the defense that is no unit's share */
    CombatShares attackers, defenders;
} CombatReport;

/* An attack, as things stand, on the unit of either side that must stand on `target`. */
CombatReport position_combat(const Position *position, Square target);

/* What an action does. Units of both sides are named by where they stand after it. */
typedef struct {
    Action action;
    Side side; /* that acts */
    EffectKind kind;
    Square removed; /* a unit that is captured or cannot retreat, or NO_SQUARE */
    Bitboard went_offline, came_online;
} ActionEffect;

/* For a move, an attack or a pass that legality_refusal allows. The position stays as it is. */
ActionEffect position_effect(const Position *position, Action action);
