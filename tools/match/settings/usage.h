/* The text of --help, from which the build makes the man page. */
#pragma once

#include "src/base/text.h"

/* The forms of the command, to follow "Usage: ". */
extern const char usage_synopsis[];

void usage_write(Text *text);
