/* The machine and the desktop that a program runs on. */
#pragma once

#include "src/base/error.h"

/* Every main starts with this. Past a limit on a file's size, a write then fails like any other.
 * On Windows the standard streams become binary and the console takes UTF-8 until the end. */
void system_init(void);

/* How many processors this program may use; at least 1. */
int system_processor_count(void);

/* Up to 256 bytes that cannot be guessed. */
bool system_random(void *bytes, size_t size, Error *error);

/* Starts the user's browser ($BROWSER, or the desktop's) on an address, and does not wait for it.
 */
bool system_open_browser(const char *address, Error *error);
