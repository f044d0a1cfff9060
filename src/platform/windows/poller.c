/* Windows cannot wait on a pipe that another program made, so a thread does the reading. */
#include "src/platform/poller.h"

#include "src/platform/stream.h"
#include "src/platform/thread.h"

#include <stdlib.h>

struct Poller {
    Thread thread;
    Mutex mutex;
    Condition changed;
    enum { READER_IDLE, READER_BUSY, READER_HAS_READ, READER_DONE } state;
    bool woken;
    ptrdiff_t count; /* as stream_read gave it */
    char bytes[65536];
};

static void read_on_demand(void *context) {
    Poller *poller = context;
    mutex_lock(&poller->mutex);
    while (poller->state != READER_DONE) {
        if (poller->state != READER_BUSY) {
            condition_wait(&poller->changed, &poller->mutex, CLOCK_NEVER);
            continue;
        }
        mutex_unlock(&poller->mutex);
        ptrdiff_t count = stream_read(STREAM_INPUT, poller->bytes, sizeof poller->bytes);
        mutex_lock(&poller->mutex);
        poller->count = count;
        poller->state = READER_HAS_READ;
        condition_broadcast(&poller->changed);
    }
    mutex_unlock(&poller->mutex);
}

static void release(Poller *poller) {
    condition_destroy(&poller->changed);
    mutex_destroy(&poller->mutex);
    free(poller);
}

Poller *poller_create(Error *error) {
    Poller *poller = heap_zeroed(1, sizeof *poller);
    mutex_init(&poller->mutex);
    condition_init(&poller->changed);
    if (thread_start(&poller->thread, read_on_demand, poller, error))
        return poller;
    release(poller);
    return NULL;
}

/* A read cannot always be cancelled. Then the thread and its memory go with the program. */
void poller_destroy(Poller *poller) {
    if (!poller)
        return;
    mutex_lock(&poller->mutex);
    bool blocked = poller->state == READER_BUSY;
    poller->state = READER_DONE;
    condition_broadcast(&poller->changed);
    mutex_unlock(&poller->mutex);
    if (blocked)
        return;
    thread_join(&poller->thread);
    release(poller);
}

void poller_wake(Poller *poller) {
    mutex_lock(&poller->mutex);
    poller->woken = true;
    condition_broadcast(&poller->changed);
    mutex_unlock(&poller->mutex);
}

static bool has_input(const Poller *poller, bool wants_input) {
    return wants_input && poller->state == READER_HAS_READ;
}

PollerEvents poller_wait(Poller *poller, bool wants_input, int64_t deadline) {
    mutex_lock(&poller->mutex);
    if (wants_input && poller->state == READER_IDLE) {
        poller->state = READER_BUSY;
        condition_broadcast(&poller->changed);
    }
    while (!poller->woken && !has_input(poller, wants_input) && clock_until(deadline))
        condition_wait(&poller->changed, &poller->mutex, deadline);
    PollerEvents events = {.woken = poller->woken};
    poller->woken = false;
    if (has_input(poller, wants_input)) {
        events.input_ended = poller->count <= 0;
        if (events.input_ended)
            events.input_failure = (int)-poller->count;
        else
            events.input = (Span){poller->bytes, (size_t)poller->count};
        poller->state = events.input_ended ? READER_DONE : READER_IDLE;
    }
    mutex_unlock(&poller->mutex);
    return events;
}
