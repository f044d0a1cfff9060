/* The process between us and a subprocess, which keeps that from outliving us.
 *
 * A killed program can clean nothing up, but the kernel closes its descriptors. The watchdog waits
 * on one of them, a socket. When that closes, or the subprocess exits, it kills the subprocess's
 * group and, on Linux, every descendant that has left the group. */
#pragma once

#include "src/platform/subprocess.h"

/* The subprocess's three standard streams, then the socket. */
enum { WATCHDOG_SOCKET = 3, WATCHDOG_CHANNELS };

/* Call it straight after fork, with every signal blocked; it allocates nothing. It writes two ints
 * to the socket: 0 once the program runs, or the errno value that says why it does not; then the
 * wait status. */
_Noreturn void watchdog_run(const SubprocessSpec *spec, const int channels[WATCHDOG_CHANNELS]);
