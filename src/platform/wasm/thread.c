#include "src/platform/thread.h"

#include "src/platform/wasm/host.h"

enum { SLICE_MICROSECONDS = 8000, YIELDS_PER_LOOK = 8 };

/* The host keeps a suspended thread's frames at the bottom of its stack. */
HOST_EXPORT(stack_size) size_t thread_stack_size(void);
size_t thread_stack_size(void) {
    return THREAD_STACK_BYTES;
}

HOST_EXPORT(thread_enter) void thread_enter(Thread *thread);
void thread_enter(Thread *thread) {
    thread->run(thread->context);
    thread->handle = false;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context, Error *error) {
    (void)error;
    *thread = (Thread){true, run, context};
    host_start_thread(thread);
    return true;
}

void thread_join(Thread *thread) {
    while (thread->handle)
        host_wait(clock_until(CLOCK_NEVER));
}

void thread_yield(void) {
    /* The scheduler's own state. Reading the clock is a call into JavaScript. */
    static unsigned calls;
    static int64_t slice_end;
    if (++calls % YIELDS_PER_LOOK || clock_microseconds() < slice_end)
        return;
    host_wait(0);
    slice_end = clock_microseconds() + SLICE_MICROSECONDS;
}

/* No thread gives way while it holds a mutex, so there is nothing to lock. */

void mutex_init(Mutex *mutex) {
    (void)mutex;
}

void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

void condition_init(Condition *condition) {
    (void)condition;
}

void condition_destroy(Condition *condition) {
    (void)condition;
}

void condition_broadcast(Condition *condition) {
    (void)condition;
    host_wake();
}

bool condition_wait(Condition *condition, Mutex *mutex, int64_t deadline) {
    (void)condition, (void)mutex;
    host_wait(clock_until(deadline));
    return clock_until(deadline) > 0;
}
