#include "src/platform/poller.h"

#include "src/platform/posix/watch.h"
#include "src/platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct Poller {
    int wake_pipe[2];
    bool input_ended;
    char bytes[65536];
};

Poller *poller_create(Error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        error_set_system(error, "pipe", errno);
        return NULL;
    }
    Poller *poller = heap_zeroed(1, sizeof *poller);
    /* The pipe must not take the number of a standard stream that is closed. */
    for (int end = 0; end < 2; end++)
        poller->wake_pipe[end] = fcntl(ends[end], F_DUPFD_CLOEXEC, STREAM_ERRORS + 1);
    close(ends[0]);
    close(ends[1]);
    if (poller->wake_pipe[0] >= 0 && poller->wake_pipe[1] >= 0)
        return poller;
    error_set_system(error, "pipe", EMFILE);
    poller_destroy(poller);
    return NULL;
}

void poller_destroy(Poller *poller) {
    if (!poller)
        return;
    close(poller->wake_pipe[0]);
    close(poller->wake_pipe[1]);
    free(poller);
}

void poller_wake(Poller *poller) {
    stream_write(poller->wake_pipe[1], span_of("w"));
}

static void read_input(Poller *poller, PollerEvents *events) {
    ssize_t count = read(STREAM_INPUT, poller->bytes, sizeof poller->bytes);
    if (count > 0) {
        events->input = (Span){poller->bytes, (size_t)count};
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        events->input_ended = poller->input_ended = true;
        events->input_failure = count ? errno : 0;
    }
}

/* The output is watched for no event: poll always reports that its reader has gone. */
PollerEvents poller_wait(Poller *poller, bool wants_input, int64_t deadline) {
    enum { INPUT, WAKE, OUTPUT, WATCHED };
    struct pollfd watched[WATCHED] = {
        [INPUT] = {wants_input && !poller->input_ended ? STREAM_INPUT : -1, POLLIN, 0},
        [WAKE] = {poller->wake_pipe[0], POLLIN, 0},
        [OUTPUT] = {STREAM_OUTPUT, 0, 0}};
    PollerEvents events = {0};
    if (watch_streams(watched, WATCHED, clock_until(deadline)) <= 0)
        return events;
    char wakes[256];
    events.woken = watched[WAKE].revents && read(poller->wake_pipe[0], wakes, sizeof wakes) > 0;
    events.output_closed = watched[OUTPUT].revents & (POLLERR | POLLHUP);
    if (watched[INPUT].revents)
        read_input(poller, &events);
    return events;
}
