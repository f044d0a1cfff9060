/* Undo and redo: by action within the turn in hand, and by a person's whole turns before it. */
#pragma once

#include "tools/play/game/session.h"

/* Both report in the notice. */
bool undo_last(PlaySession *session);
bool redo_next(PlaySession *session);
