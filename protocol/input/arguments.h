/* The grammar of each command's arguments. A function takes what it understands off `rest` and
 * fills in the command, whose kind it may refine. */
#pragma once

#include "protocol/input/command.h"

typedef bool ArgumentParser(Span *rest, Command *command, Error *error);

ArgumentParser arguments_debug, arguments_set_option, arguments_position, arguments_play,
    arguments_steps, arguments_phase, arguments_surrender, arguments_meta, arguments_save,
    arguments_go, arguments_perft, arguments_query, arguments_lines, arguments_combat;
