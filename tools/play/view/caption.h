/* What a square holds and what an action would do, in lines for the caller to wrap. These may ask
 * the table's engine which units could be destroyed. */
#pragma once

#include "tools/play/game/table.h"

void caption_square(Text *text, Table *table, Square square);

/* The action must be legal. */
void caption_action(Text *text, Table *table, Action action);

/* For a square or a single action, as typed. On failure nothing is appended. */
bool caption_typed(Text *text, Table *table, Span typed, Error *error);
