/* Runs commands on a session. */
#pragma once

#include "protocol/input/command.h"
#include "protocol/session.h"

/* Whether a command has to wait for a search to end; the others run beside one. */
bool dispatch_needs_idle(CommandKind kind);

/* Runs the command and writes its reply or its error. */
void dispatch_run(Session *session, const Command *command);
