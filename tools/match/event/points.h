/* The points that each format ranks by. */
#pragma once

#include "tools/match/event/ledger.h"

/* The engine that had the bye in a finished round of a Swiss, or else NOBODY. */
int points_bye(const Ledger *ledger, int round);

/* Adds what each engine scored in a round: 1 for a win, 1/2 for a draw, and for a bye as much as
 * for winning a whole encounter. */
void points_add_round(const Ledger *ledger, int round, double points[MAX_ENGINES]);

/* Sets an arena's points: 2 for a win and 1 for a draw, doubled after two wins in a row. */
void points_of_arena(const Ledger *ledger, double points[MAX_ENGINES]);
