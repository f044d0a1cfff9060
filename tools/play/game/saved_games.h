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

/* Fills an empty record with the game and its players. The caller destroys it. */
bool saved_game_record(PlaySession *session, GameRecord *record, Error *error);
