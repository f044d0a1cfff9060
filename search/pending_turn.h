/* The last plan, kept so that a frontend which asks for one action at a time gets the rest of the
 * turn without another search. */
#pragma once

#include "search/limits.h"
#include "src/game/position.h"

typedef struct {
    SearchReport report;
    int64_t turn_number;
    int count;
    uint64_t keys[MOVES_PER_TURN]; /* of the positions after each action but the turn's last */
} PendingTurn;

void pending_turn_keep(PendingTurn *pending, const Position *position, const SearchReport *report);

/* Whether the position lies within the planned turn, and if so a report of the rest. */
bool pending_turn_find(const PendingTurn *pending, const Position *position, SearchReport *report);
