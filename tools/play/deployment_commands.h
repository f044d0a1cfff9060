/* The typed commands of the free set-up. Each reports in the notice, and needs the editor. */
#pragma once

#include "tools/play/game/session.h"

/* A kind of unit, by letter or name, and its squares. */
bool deployment_command_place(PlaySession *session, Span arguments);
bool deployment_command_remove(PlaySession *session, Span arguments);
bool deployment_command_auto(PlaySession *session);
bool deployment_command_clear(PlaySession *session);
bool deployment_command_start(PlaySession *session);
