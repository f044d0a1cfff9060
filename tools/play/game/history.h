/* Undo and redo: by action within the turn in hand, and by a person's whole turns before it. */
#pragma once

#include "tools/play/game/table.h"

/* Both report in the notice. */
bool history_undo(Table *table);
bool history_redo(Table *table);
