/* Why a game of a match ended. */
#pragma once

#include "src/game/outcome.h"

/* The first values are the EndConditions of the rules. */
typedef enum {
    ENDING_BY_RULES_FIRST = END_UNIT_ELIMINATION,
    ENDING_ADJUDICATED_WIN = END_AGREEMENT + 1,
    ENDING_ADJUDICATED_DRAW,
    /* The loser's faults. */
    ENDING_CRASH,
    ENDING_HANG,
    ENDING_FLOOD,
    ENDING_REFUSAL,
    ENDING_ILLEGAL_ACTION,
    ENDING_TIME_FORFEIT,
    ENDINGS
} Ending;

const char *ending_name(Ending ending);

/* For the Termination tag, in the words of the PGN standard. */
const char *ending_termination(Ending ending);

static inline bool ending_is_fault(Ending ending) {
    return ending >= ENDING_CRASH;
}
