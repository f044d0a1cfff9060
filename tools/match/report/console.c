#include "tools/match/report/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void console_notice(const char *format, ...) {
    char message[2 * ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "marengo-match: %s\n", message);
}

bool console_print(const Text *text, Error *error) {
    if (text->failed)
        return error_set(error, "out of memory");
    return (fputs(text_string(text), stdout) >= 0 && fflush(stdout) == 0) ||
           error_set_system(error, "standard output", errno);
}
