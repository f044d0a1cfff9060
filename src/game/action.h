/* What a player can do. */
#pragma once

#include "src/game/square.h"
#include "src/game/unit.h"

typedef enum {
    ACTION_MOVE,
    ACTION_ATTACK,
    ACTION_PASS,
    /* The rest are steps of a game's history that are never listed as legal actions. */
    ACTION_ENTER_BATTLE,
    ACTION_NORTH_SURRENDERS,
    ACTION_SOUTH_SURRENDERS,
    ACTION_AGREE_DRAW
} ActionKind;

typedef struct {
    ActionKind kind;
    Square from; /* a move's origin, else NO_SQUARE */
    Square to;   /* a move's destination or an attack's target, else NO_SQUARE */
} Action;

enum { MAX_DESTINATIONS = 24, MAX_ACTIONS = MAX_UNITS * (MAX_DESTINATIONS + 1) + 1 };

typedef struct {
    int count;
    Action actions[MAX_ACTIONS];
} ActionList;

/* The actions of one side in one turn, or the rest of them. */
typedef struct {
    int count;
    Action actions[MOVES_PER_TURN + 1];
} Turn;

static inline Action action_move(Square from, Square to) {
    return (Action){ACTION_MOVE, from, to};
}

static inline Action action_attack(Square target) {
    return (Action){ACTION_ATTACK, NO_SQUARE, target};
}

/* An action that names no square. */
static inline Action action_plain(ActionKind kind) {
    return (Action){kind, NO_SQUARE, NO_SQUARE};
}

static inline bool action_equal(Action a, Action b) {
    return a.kind == b.kind && a.from == b.from && a.to == b.to;
}
