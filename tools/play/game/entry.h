/* Actions as people type them: 6G7H, but also "6g 7h", "6G-7H", "move 6G to 7H", "attack 7H". */
#pragma once

#include "tools/play/game/table.h"

/* Whether the line is meant as actions, rightly spelled or not. */
bool entry_is_meant(Span line);

/* Appends the line's actions, which the caller destroys also after a failure. It fails unless
 * people may play them all now. */
bool entry_read(const Table *table, Span line, Actions *actions, Error *error);
