#include "src/platform/poller.h"

#include "src/base/heap.h"
#include "src/platform/stream.h"
#include "src/platform/wasm/host.h"

struct Poller {
    bool woken, input_ended;
    char bytes[65536];
};

Poller *poller_create(Error *error) {
    (void)error;
    return heap_zeroed(1, sizeof(Poller));
}

void poller_destroy(Poller *poller) {
    free(poller);
}

void poller_wake(Poller *poller) {
    poller->woken = true;
    host_wake();
}

PollerEvents poller_wait(Poller *poller, bool wants_input, int64_t deadline) {
    for (;;) {
        int count = wants_input && !poller->input_ended
                        ? host_receive(STREAM_INPUT, poller->bytes, sizeof poller->bytes)
                        : 0;
        PollerEvents events = {.input = {poller->bytes, count > 0 ? (size_t)count : 0},
                               .input_ended = count < 0,
                               .woken = poller->woken};
        poller->input_ended |= events.input_ended;
        poller->woken = false;
        if (count || events.woken || !clock_until(deadline))
            return events;
        host_wait(clock_until(deadline));
    }
}
