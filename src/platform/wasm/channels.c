/* Standard input and the engine's pipes, which here are channels of the host. */
#include "src/base/heap.h"
#include "src/platform/poller.h"
#include "src/platform/stream.h"
#include "src/platform/subprocess.h"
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

/* The one program that a page can start is the engine, in a worker of its own. */
struct Subprocess {
    int channel;
    char bytes[16384];
};

Subprocess *subprocess_start(const SubprocessSpec *spec, Error *error) {
    (void)spec, (void)error;
    Subprocess *process = heap_zeroed(1, sizeof *process);
    process->channel = host_start_engine();
    return process;
}

void subprocess_destroy(Subprocess *process) {
    if (process)
        host_close(process->channel);
    free(process);
}

void subprocess_send(Subprocess *process, Span bytes) {
    host_send(process->channel, bytes.start, bytes.length);
}

/* A worker has no end of input. */
void subprocess_close_input(Subprocess *process) {
    subprocess_send(process, span_of("quit\n"));
}

SubprocessEvent subprocess_wait(Subprocess *process, int64_t deadline, Span *bytes) {
    for (;;) {
        int count = host_receive(process->channel, process->bytes, sizeof process->bytes);
        *bytes = (Span){process->bytes, count > 0 ? (size_t)count : 0};
        if (count)
            return count > 0 ? SUBPROCESS_OUTPUT : SUBPROCESS_EXITED;
        if (!clock_until(deadline))
            return SUBPROCESS_TIMEOUT;
        host_wait(clock_until(deadline));
    }
}

bool subprocess_describe_exit(const Subprocess *process, Error *description) {
    (void)process;
    return error_set(description, "has stopped");
}
