/* The pages that a player can call up. Each goes on the session's page. */
#pragma once

#include "tools/play/game/session.h"

bool help_commands(PlaySession *session);

/* A summary of the rules in force. */
bool help_rules(PlaySession *session);

/* Every legal action. */
bool help_moves(PlaySession *session);
