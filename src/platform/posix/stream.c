#include "src/platform/stream.h"

#include "src/platform/os.h"
#include "src/platform/posix/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/select.h>
#include <unistd.h>

int os_open(const char *path, int flags) {
    return open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
}

int os_sync(int descriptor) {
#ifdef F_FULLFSYNC
    /* On macOS fsync stops at the drive's cache. Not every file system can do more. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(descriptor) == 0 ? 0 : errno;
}

int os_truncate(int descriptor, int64_t size) {
    return ftruncate(descriptor, size) == 0 ? 0 : errno;
}

/* select knows of no hang-up, which then shows in the next read or write. */
static int select_streams(struct pollfd *watched, int count, int milliseconds) {
    fd_set reading;
    fd_set writing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    int end = 0;
    for (const struct pollfd *each = watched; each < watched + count; each++) {
        if (each->fd < 0 || each->fd >= FD_SETSIZE || !each->events)
            continue;
        FD_SET(each->fd, each->events & POLLIN ? &reading : &writing);
        end = each->fd < end ? end : each->fd + 1;
    }
    struct timeval limit = {milliseconds / 1000, (suseconds_t)(milliseconds % 1000) * 1000};
    int ready = select(end, &reading, &writing, NULL, milliseconds < 0 ? NULL : &limit);
    for (struct pollfd *each = watched; each < watched + count; each++) {
        bool is_set = ready > 0 && each->fd >= 0 && each->fd < end &&
                      FD_ISSET(each->fd, each->events & POLLIN ? &reading : &writing);
        each->revents = (short)(is_set ? each->events : 0);
    }
    return ready;
}

int watch_streams(struct pollfd *watched, int count, int milliseconds) {
    int ready = poll(watched, (nfds_t)count, milliseconds);
    for (int index = 0; ready > 0 && index < count; index++)
        if (watched[index].revents & POLLNVAL && stream_is_open(watched[index].fd))
            return select_streams(watched, count, milliseconds);
    return ready;
}

/* Whether a failed call is worth repeating. Some frontends hand over pipes that do not block. */
static bool await_retry(int descriptor, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    watch_streams(&(struct pollfd){descriptor, event, 0}, 1, -1);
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
    return watch_streams(&(struct pollfd){.fd = descriptor}, 1, 0) > 0;
}
