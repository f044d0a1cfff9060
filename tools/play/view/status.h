/* Where the game stands and what threatens, in lines that fit the narrowest panel. */
#pragma once

#include "tools/play/game/session.h"

/* Whose turn it is and what is left of it, or the result, or what is left to place. */
void status_write(Text *text, const PlaySession *session);

/* The search's progress. */
void status_thinking(Text *text, const PlaySession *session);

/* Puts the first words to a player in the notice. */
void status_welcome(PlaySession *session);

/* The warnings ask the engine, and write nothing if it cannot tell. */

/* For the person to move: a short line for each kind of threat. */
void warnings_write_summary(Text *text, PlaySession *session);

/* The threats against a side in a position of the game. A threat to the unit on `subject`, which
 * may be NO_SQUARE, is given with its actions, and other units are only named. */
void warnings_write(Text *text, PlaySession *session, const Position *position, Side side,
                    Square subject);

/* Puts every threat against the side to move on the page, with its actions. */
bool warnings_list(PlaySession *session);
