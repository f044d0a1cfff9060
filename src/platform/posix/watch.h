/* Waiting on the standard streams, which may be anything. */
#pragma once

#include <poll.h>

/* As poll, which on macOS cannot watch a device such as /dev/tty. It is for low descriptors. */
int watch_streams(struct pollfd *watched, int count, int milliseconds);
