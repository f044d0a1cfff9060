/* Undo and redo: by action within the present turn, and by a person's whole turns before it. */
#pragma once

#include "tools/play/game/session.h"

enum { ONE_STEP = 0, ALL_TURNS = -1 };

/* `turns` is a count, in which a begun turn is one, or one of the constants. Both report in the
 * notice, and do nothing if there are too few turns. */
bool undo_turns(PlaySession *session, int turns);
bool redo_turns(PlaySession *session, int turns);
