/* What each command does to the session. */
#pragma once

#include "protocol/parser.h"
#include "protocol/session.h"

/* Runs the command and writes its reply or its error. */
void command_run(Session *session, const Command *command);
