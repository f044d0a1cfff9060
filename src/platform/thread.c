#include "src/platform/thread.h"

#include "src/platform/clock.h"

#include <time.h>

static void *enter(void *context) {
    const Thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context, Error *error) {
    thread->run = run;
    thread->context = context;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    int code = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    return !code || error_set_system(error, "Cannot start a thread", code);
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

void mutex_init(Mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void condition_init(Condition *condition) {
    pthread_cond_init(condition, NULL);
}

void condition_destroy(Condition *condition) {
    pthread_cond_destroy(condition);
}

void condition_broadcast(Condition *condition) {
    pthread_cond_broadcast(condition);
}

/* Not every system can wait on the monotonic clock, so the wait is set by the calendar. */
bool condition_wait(Condition *condition, Mutex *mutex, int64_t deadline) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    int64_t nanoseconds = end.tv_nsec + (int64_t)clock_until(deadline) * 1000000;
    end.tv_sec += nanoseconds / 1000000000;
    end.tv_nsec = (long)(nanoseconds % 1000000000);
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c): the caller loops */
    pthread_cond_timedwait(condition, mutex, &end);
    return clock_until(deadline) > 0;
}
