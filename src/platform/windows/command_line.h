/* Windows hands a program one string, which its C library splits into arguments. */
#pragma once

#include "src/base/text.h"

/* Appends the string that splits into these arguments, which end with NULL. */
void command_line_join(Text *line, const char *const *arguments);
