/* Where the game stands, in lines that fit the narrowest panel. */
#pragma once

#include "tools/play/game/session.h"

/* Whose turn it is and what is left of it, or the result, or what is left to place. */
void status_write(Text *text, const PlaySession *session);

/* The search's progress. */
void status_thinking(Text *text, const PlaySession *session);

/* Puts the first words to a player in the notice. */
void status_welcome(PlaySession *session);
