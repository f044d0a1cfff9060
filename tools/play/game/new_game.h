/* Starting a game: from a fixed set-up, or from armies that are placed first. */
#pragma once

#include "tools/play/game/session.h"

/* Replaces the game with one from the session's set-up, under the same rules. */
void new_game_start(PlaySession *session);

/* Completes the army in the editor as the engine would; a complete one is placed anew. */
void new_game_fill_army(PlaySession *session);

/* Fixes the army in the editor, which must be complete. Then the other person places theirs, or the
 * engine does and the game begins. */
void new_game_commit_army(PlaySession *session);
