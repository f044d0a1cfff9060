/* What the program prints. Any thread may call these. */
#pragma once

#include "src/base/text.h"

/* A warning or an error, on a line of standard error, after the program's name. */
void console_notice(const char *format, ...) PRINTF_LIKE(1);

/* Writes to standard output, and flushes it. */
bool console_print(const Text *text, Error *error);
