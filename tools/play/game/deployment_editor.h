/* The free set-up: each person places an army, and sees nothing of the other until both stand. */
#pragma once

#include "src/base/error.h"
#include "src/game/position.h"

enum { EDITOR_HISTORY = 64 };

typedef struct {
    Side side;     /* who is placing */
    UnitKind kind; /* what the cursor places next */
    Setup hidden;  /* the map, and the armies that are committed */
    int committed; /* how many */
    /* The map and this side's units, after each of the last changes. */
    Setup drafts[EDITOR_HISTORY];
    int current, newest;

    Rules rules;
    Map map;
    Position view; /* of the current draft; only its units and lines mean anything */
} DeploymentEditor;

/* Takes only the map from the set-up. memory_free releases it. */
DeploymentEditor *editor_create(const Setup *map, Rules rules, Side first);

/* How many units of the kind are still to be placed. */
int editor_left(const DeploymentEditor *editor, UnitKind kind);
bool editor_is_complete(const DeploymentEditor *editor);

/* Places a unit of the kind on each of the squares, or on none. */
bool editor_place(DeploymentEditor *editor, UnitKind kind, const Square *squares, int count,
                  Error *error);
bool editor_remove(DeploymentEditor *editor, Square square, Error *error);
void editor_clear(DeploymentEditor *editor);

/* Places what is left as near as it can to where the models have such units, the first model first.
 * A complete army is placed anew. */
void editor_fill(DeploymentEditor *editor, const Setup *models, int count);

/* Goes that many changes forward, or back if it is negative. False if there are too few. */
bool editor_step(DeploymentEditor *editor, int steps);

/* Moves `kind` on by one (1 or -1), to the next of which some are left. */
void editor_cycle_kind(DeploymentEditor *editor, int direction);

/* Adds the draft to `hidden`, and gives the other side an empty one. */
void editor_commit(DeploymentEditor *editor);
