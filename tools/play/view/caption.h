/* What a square holds and what an action would do, in lines for the caller to wrap. These may ask
 * the session's engine which units could be destroyed. */
#pragma once

#include "tools/play/game/session.h"

void caption_square(Text *text, PlaySession *session, Square square);

/* The action must be legal. */
void caption_action(Text *text, PlaySession *session, Action action);

/* For a square or a single action, as typed. On failure nothing is appended. */
bool caption_typed(Text *text, PlaySession *session, Span typed, Error *error);
