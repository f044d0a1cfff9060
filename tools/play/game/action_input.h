/* Actions as people type them: 6G7H, but also "6g 7h", "6G-7H", "move 6G to 7H", "attack 7H". */
#pragma once

#include "src/notation/notation.h"
#include "tools/play/game/session.h"

/* Whether the line is meant as actions, rightly spelled or not. */
bool input_looks_like_actions(Span line);

/* Appends the line's actions, which the caller destroys also after a failure. It fails unless
 * people may play them all now. */
bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error);
