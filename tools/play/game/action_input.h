/* Typed actions, checked against the game and against who plays it. */
#pragma once

#include "src/notation/typed.h"
#include "tools/play/game/session.h"

/* Appends the line's actions, which the caller destroys also after a failure. It fails unless
 * people may play them all now. */
bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error);
