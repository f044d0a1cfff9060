/* The typed commands of the free set-up. Each reports in the notice, and needs a muster. */
#pragma once

#include "tools/play/game/table.h"

/* A kind of unit, by letter or name, and its squares. */
bool placing_place(Table *table, Span arguments);
bool placing_remove(Table *table, Span arguments);
bool placing_auto(Table *table);
bool placing_clear(Table *table);
bool placing_start(Table *table);
