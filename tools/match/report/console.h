/* Warnings and errors. Any thread may call. */
#pragma once

#include "src/base/error.h"

#include <stdarg.h>
#include <stdio.h>

/* One line on standard error, after the program's name. */
PRINTF_LIKE(1) static inline void console_notice(const char *format, ...) {
    char message[2 * ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "marengo-match: %s\n", message);
}
