/* Runs a command over the games of a file. */
#pragma once

#include "tools/record/options.h"

/* It prints its own errors. */
Status commands_run(const Options *options);
