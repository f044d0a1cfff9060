/* The one program that a page can start is the engine, in a worker of its own. */
#include "src/platform/subprocess.h"

#include "src/base/heap.h"
#include "src/platform/wasm/host.h"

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
