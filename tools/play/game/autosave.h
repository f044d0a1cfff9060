/* The automatic saves. Every game goes to the folder that the browser board uses, and any game
 * there can be resumed. These functions report in the notice. */
#pragma once

#include "tools/play/game/session.h"

/* Saves the game if it has changed. False, and only then a notice, if it could not. */
bool autosave_write(PlaySession *session);

/* The same, but only if a turn has ended since the last try. */
void autosave_write_if_due(PlaySession *session);

/* Puts the other games on the page, numbered from the newest. */
bool autosave_list(PlaySession *session);

/* Goes on with the game of that number. The present one must have been saved. */
bool autosave_resume(PlaySession *session, int number);

/* Asks whether to resume the newest game, if it is unfinished. */
void autosave_offer_resume(PlaySession *session);
