/* All that goes to standard error: errors, notices and the progress bar. */
#pragma once

#include "src/base/error.h"
#include "src/base/text.h"

#include <stdint.h>

typedef struct {
    bool quiet;
    bool in_place; /* the bar is redrawn on one line of a terminal */
    bool bar_visible;
    int64_t bar_drawn_at;
} Console;

void console_init(Console *console, bool quiet);

void console_error(Console *console, const Error *error);
void console_notice(Console *console, const char *format, ...) PRINTF_LIKE(2);

/* Without a terminal, it prints a line every few seconds and one at the end. */
void console_progress(Console *console, int64_t game, size_t done, size_t total);
