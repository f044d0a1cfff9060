/* What a typed line does. The picker and the buttons send lines too. */
#pragma once

#include "tools/play/game/table.h"

/* False if the line was refused; the notice then says why. */
bool commands_run(Table *table, const char *line);

/* Closes the table's question, and after a yes does what it was about. */
void commands_answer(Table *table, bool yes);
