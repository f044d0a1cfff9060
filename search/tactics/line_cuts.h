/* Which of an army's lines the enemy can step onto in one turn, and who would go offline. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_WEAK_LINES = 12, CUT_GRADES = 3 };

/* A line that lights some units, with a square before them that an enemy troop can reach. */
typedef struct {
    uint8_t source, direction;
    uint8_t first, last; /* distances: of that square, and of the furthest unit */
    UnitSet lost;        /* the units beyond that square */
} WeakLine;

typedef struct {
    UnitSet secure; /* online even if every weak line is cut */
    /* The online units that one cut takes offline; that two do at most; that any number do. */
    UnitSet exposed[CUT_GRADES];
    int line_count;
    WeakLine lines[MAX_WEAK_LINES]; /* only those that light a unit that is not secure */
} LineCuts;

/* `cutters` are the enemy's troops that may move. */
void line_cuts_find(const Position *position, Side side, UnitSet cutters, LineCuts *cuts)
    PER_PATH(line_cuts_find);

/* Those of a side's `units` that can move to an empty square. */
UnitSet line_cuts_reachers(const Position *position, Side side, UnitSet units, Square square)
    PER_PATH(line_cuts_reachers);
