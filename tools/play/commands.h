/* What a typed line does. The cursor and the buttons send lines too. */
#pragma once

#include "tools/play/game/session.h"

/* False if the line was refused; the notice then says why. */
bool commands_run_line(PlaySession *session, const char *line);

/* Closes the session's question, and after a yes does what it was about. */
void commands_answer(PlaySession *session, bool yes);
