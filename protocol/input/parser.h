/* Turns a line into a command. It touches no state, so it cannot tell whether a move is legal. */
#pragma once

#include "protocol/input/command.h"

/* The line must hold at least one word, and must outlive the command. */
bool parser_read(Span line, Command *command, Error *error);

/* Appends a line for each command, with its arguments and what it does. */
void parser_write_help(Text *text);
