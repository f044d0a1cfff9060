/* The free set-up: each person places an army, and sees nothing of the other until both stand. */
#pragma once

#include "src/base/error.h"
#include "src/base/random.h"
#include "src/game/position.h"

enum { MUSTER_HISTORY = 64 };

typedef struct {
    Side side;     /* who is placing */
    UnitKind kind; /* what the picker places next */
    Setup hidden;  /* the map, and the armies that are settled */
    /* The map and this side's units, after each of the last changes. */
    Setup drafts[MUSTER_HISTORY];
    int current, newest;
    Random random;
    Rules rules;
    Map map;
    Position view; /* of the current draft; only its units and lines mean anything */
} Muster;

/* The sides that are not in the set `people` get a published deployment. NULL without memory. */
Muster *muster_create(RuleChoice rules, unsigned people, int seed);
void muster_destroy(Muster *muster);

/* How many units of the kind are still to be placed. */
int muster_left(const Muster *muster, UnitKind kind);
bool muster_is_complete(const Muster *muster);

/* Places a unit of the kind on each of the squares, or on none. */
bool muster_place(Muster *muster, UnitKind kind, const Square *squares, int count, Error *error);
bool muster_remove(Muster *muster, Square square, Error *error);
void muster_clear(Muster *muster);

/* Places what is left as a published deployment does; a complete army is dealt anew. */
void muster_fill(Muster *muster);

/* Goes one change back (-1) or forward (1). False if there is none. */
bool muster_step(Muster *muster, int direction);

/* Moves `kind` on by one (1 or -1), to the next of which some are left. */
void muster_turn_kind(Muster *muster, int direction);

/* Adds the draft to `hidden`, and gives the other side an empty one. */
void muster_settle(Muster *muster);
