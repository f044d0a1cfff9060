/* The engine's part in a sitting: its turns, its hints, and what follows when it fails. */
#pragma once

#include "tools/play/game/table.h"

/* Whether it has a turn or a hint to work on. */
bool opponent_is_due(const Table *table);

/* Does some of that work, and waits for the engine at most this long. */
void opponent_work(Table *table, int milliseconds);

/* Whether it has failed so often in a row that it is no longer started unasked. */
bool opponent_is_broken(const Table *table);
