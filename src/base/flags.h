/* What the programs' command lines share. */
#pragma once

#include "src/base/error.h"

/* Whether getopt_long, given options that start with a colon, has returned a flag that it knows,
 * with any value that it needs. If not, explains. */
bool flags_accept(int flag, char **arguments, Error *error);

/* `what` is the flag's name, for the message. */
bool flags_read_number(const char *what, const char *text, int low, int high, int *number,
                       Error *error);
