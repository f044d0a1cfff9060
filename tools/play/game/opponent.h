/* The engine's part in a game: its turns, its hints, and what follows when it fails. */
#pragma once

#include "tools/play/game/session.h"

/* Whether it has a turn or a hint to work on. */
bool opponent_is_due(const PlaySession *session);

/* Does some of that work, and waits for the engine at most this long. */
void opponent_work(PlaySession *session, int milliseconds);
