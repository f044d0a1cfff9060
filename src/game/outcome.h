/* How a game ends. */
#pragma once

#include "src/game/unit.h"

typedef enum {
    END_NONE,
    END_UNIT_ELIMINATION,
    END_ARSENAL_DESTRUCTION,
    END_NETWORK_COLLAPSE,
    END_SURRENDER,
    /* The draws. */
    END_MUTUAL_DEFEAT,
    END_TURN_LIMIT,
    END_AGREEMENT
} EndCondition;

/* It is narrow because every position holds one, and is copied at each action. */
typedef struct {
    uint8_t condition; /* an EndCondition */
    uint8_t winner;    /* a Side, only where outcome_is_win */
} Outcome;

static inline bool outcome_is_over(Outcome outcome) {
    return outcome.condition != END_NONE;
}

static inline bool outcome_is_draw(Outcome outcome) {
    return outcome.condition >= END_MUTUAL_DEFEAT;
}

static inline bool outcome_is_win(Outcome outcome) {
    return outcome_is_over(outcome) && !outcome_is_draw(outcome);
}

static inline const char *outcome_condition_name(EndCondition condition) {
    static const char *const names[] = {
        "ongoing",   "unit_elimination", "arsenal_destruction", "network_collapse",
        "surrender", "mutual_defeat",    "turn_limit",          "agreement"};
    return names[condition];
}
