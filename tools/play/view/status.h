/* Where the game stands, in lines that fit the narrowest panel. */
#pragma once

#include "tools/play/game/table.h"

/* Whose turn it is and what is left of it, or the result, or what is left to place. */
void status_write(Text *text, const Table *table);

/* The search's progress. */
void status_thinking(Text *text, const Table *table);

/* Says in the notice who plays which side. */
void status_introduce(Table *table);

/* Puts the first words to a player in the notice. */
void status_welcome(Table *table);
