/* The automatic saves. Each running program locks a slot of its own, which has two files: its game,
 * and the game that was in the slot before. These functions report in the notice. */
#pragma once

#include "tools/play/game/session.h"

enum { AUTOSAVE_PATH_SIZE = 4096 };

typedef struct {
    char text[AUTOSAVE_PATH_SIZE];
} AutosavePath;

AutosavePath autosave_path(const PlaySession *session);

/* Saves the game if it has changed. False, and only then a notice, if it could not. */
bool autosave_write(PlaySession *session);

/* The same, but only if a turn has ended since the last try. */
void autosave_write_if_due(PlaySession *session);

/* Puts the earlier games on the page, numbered from the newest. */
bool autosave_list(PlaySession *session);

/* Goes on with the earlier game of that number. The present one must have been saved. */
bool autosave_resume(PlaySession *session, int number);

/* Asks whether to resume the newest game that was left unfinished, if there is one. */
void autosave_offer_resume(PlaySession *session);
