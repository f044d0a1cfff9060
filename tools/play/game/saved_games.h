/* Saved games, the automatic one included. They are KFEN documents, and the players' names in
 * them record who played which side, and at what level. */
#pragma once

#include "tools/play/game/session.h"

/* The game that --load names. */
bool files_load_first(PlaySession *session, Error *error);

/* These report in the notice. */
bool files_load(PlaySession *session, const char *path);
bool files_save(PlaySession *session, const char *path);
bool files_resume(PlaySession *session);

/* Saves the game if it has changed. Only a failure is reported. */
bool files_autosave(PlaySession *session);

/* Asks whether to resume the autosave, if it holds an unfinished game. */
void files_offer_resume(PlaySession *session);
