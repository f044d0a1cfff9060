/* The turns that have been played, told again. */
#pragma once

#include "tools/play/game/session.h"

/* The squares of the last finished turn. */
typedef struct {
    Bitboard left, arrived;
    Square attacked; /* or NO_SQUARE */
} TurnSummary;

/* Appends that turn and what it did, if there is one. `text` may be NULL. */
TurnSummary summary_of_last_turn(const PlaySession *session, Text *text);

/* Puts every turn on the session's page. */
bool summary_of_game(PlaySession *session);
