/* The table of commands, and what each does to the session. */
#pragma once

#include "protocol/parser.h"
#include "protocol/session.h"

/* Touches no state. The line must hold at least one word, and must outlive the command. */
bool command_read(Span line, Command *command, Error *error);

/* Runs the command and writes its reply or its error. */
void command_run(Session *session, const Command *command);
