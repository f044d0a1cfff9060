/* Questions about one position that need no Searcher. Any thread may ask them. */
#pragma once

#include "search/eval/scorer.h"
#include "src/game/action.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef struct {
    Square target;
    Turn turn; /* ends with the attack on the target */
} Capture;

/* The enemy units that the mover was found able to destroy this turn; returns how many. */
int analysis_captures(const Position *position, SimdPath path, Capture captures[MAX_UNITS]);

typedef enum { THREAT_CAPTURE, THREAT_ARSENAL, THREAT_WIN } ThreatKind;

typedef struct {
    ThreatKind kind;
    Square target; /* the unit or the arsenal; NO_SQUARE for a win */
    Turn turn;     /* the other side's whole turn */
} Threat;

enum { MAX_THREATS = MAX_UNITS + MAX_ARSENALS + 1 };

/* What the other side could do if the turn ended now, an owed retreat aside: captures and then
 * arsenals, each row by row, then a win. Returns how many; none if the game is or would be over. */
int analysis_threats(const Position *position, SimdPath path, Threat threats[MAX_THREATS]);
