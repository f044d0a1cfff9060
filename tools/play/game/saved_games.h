/* Saving and loading. The players' names in a file say who plays which side, and at what level. */
#pragma once

#include "tools/play/game/session.h"

/* Reads a file's game with that number, or its first for 0, or a KFEN string. Remarks go to the
 * notice. The caller destroys the record. */
bool saved_game_read(PlaySession *session, const char *source, int number, GameRecord *record,
                     Error *error);

/* Takes the record over, and goes on with it and with its players. */
void saved_game_continue(PlaySession *session, GameRecord *record);

/* In the format that the extension asks for, or else as a KFEN document. */
SaveStatus saved_game_write(PlaySession *session, const char *path, bool overwrite, Error *error);

/* Every game also goes to the folder that the browser board uses, and any game there can be
 * resumed. These functions report in the notice. */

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
