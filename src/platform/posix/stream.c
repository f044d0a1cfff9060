#include "src/platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Whether a failed call is worth repeating. Some frontends hand over pipes that do not block. */
static bool await_retry(int descriptor, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){descriptor, event, 0}, 1, -1);
    return true;
}

ptrdiff_t stream_read(int descriptor, char *bytes, size_t size) {
    for (;;) {
        ssize_t count = read(descriptor, bytes, size);
        if (count >= 0)
            return count;
        if (!await_retry(descriptor, POLLIN))
            return -errno;
    }
}

int stream_write(int descriptor, Span bytes) {
    while (bytes.length) {
        ssize_t count = write(descriptor, bytes.start, bytes.length);
        if (count >= 0)
            bytes = span_after(bytes, (size_t)count);
        else if (!await_retry(descriptor, POLLOUT))
            return errno;
    }
    return 0;
}

bool stream_is_open(int descriptor) {
    return fcntl(descriptor, F_GETFD) >= 0;
}

bool stream_is_terminal(int descriptor) {
    return isatty(descriptor);
}

bool stream_can_redraw(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && kind && strcmp(kind, "dumb") != 0;
}

bool stream_is_hung_up(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor}, 1, 0) > 0;
}
