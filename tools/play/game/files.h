/* Saved games, the automatic one included. They are KFEN documents, and the players' names in
 * them record who played which side, and at what level. */
#pragma once

#include "tools/play/game/table.h"

/* The game that --load names. */
bool files_load_first(Table *table, Error *error);

/* These report in the notice. */
bool files_load(Table *table, const char *path);
bool files_save(Table *table, const char *path);
bool files_resume(Table *table);

/* Saves the game if it has changed. Only a failure is reported. */
bool files_autosave(Table *table);

/* Asks whether to resume the autosave, if it holds an unfinished game. */
void files_offer_resume(Table *table);
