/* What every tool does on its command line and on standard error. */
#pragma once

#include "src/base/flags.h"

/* The exit status for a bad command line. */
enum { EXIT_USAGE = 2 };

/* Every main starts with this. Notices then start with the program's name. */
void console_start(const char *program);

/* Returns only if there is work to do. It answers --help and --version, and a bad command line. */
void console_read_flags(const CommandLine *command_line, char **arguments, void *options);

/* From now on there are no notices and no progress. */
void console_be_quiet(void);

/* One line. Any thread may call these. The last suits ReadOptions. */
void console_error(const Error *error);
void console_notice(const char *format, ...) PRINTF_LIKE(1);
void console_hear(void *unused, const char *message);

/* A terminal has the line redrawn in place. Elsewhere it is printed every few seconds, and when it
 * is `urgent`. One thread at a time may call. */
void console_show_progress(const char *line, bool urgent);

/* Clears a terminal's line, before anything goes to standard output. */
void console_hide_progress(void);
