/* The turns that have been played, told again. */
#pragma once

#include "tools/play/game/table.h"

/* The squares of the last finished turn. */
typedef struct {
    Bitboard left, arrived;
    Square struck; /* or NO_SQUARE */
} Recap;

/* Appends a few sentences on that turn, if there is one. `text` may be NULL. */
Recap recap_last_turn(const Table *table, Text *text);

/* Puts every turn on the table's page. */
bool recap_history(Table *table);
