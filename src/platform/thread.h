/* Threads, mutexes and conditions. MinGW brings POSIX threads to Windows. In WebAssembly the
 * threads take turns: one runs until it waits or calls thread_yield. */
#pragma once

#include "src/base/error.h"
#include "src/platform/clock.h"

#ifdef __wasm__
typedef bool ThreadHandle;
typedef struct {
    char unused;
} Mutex, Condition;

/* Lets the other threads and the host run, if this one has had a few milliseconds. Long work must
 * call it often, with no mutex held. */
void thread_yield(void);
#define THREADS_ARE_PARALLEL 0
#else
#include <pthread.h>

typedef pthread_t ThreadHandle;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;

static inline void thread_yield(void) {
}
#define THREADS_ARE_PARALLEL 1
#endif

/* On every system, and enough for the deepest search. */
enum { THREAD_STACK_BYTES = 16 << 20 };

/* Must stay in place from thread_start to thread_join. */
typedef struct {
    ThreadHandle handle;
    void (*run)(void *context);
    void *context;
} Thread;

bool thread_start(Thread *thread, void (*run)(void *context), void *context, Error *error);
void thread_join(Thread *thread);

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_broadcast(Condition *condition);

/* May return early, so call it in a loop. False once the deadline has passed. */
bool condition_wait(Condition *condition, Mutex *mutex, int64_t deadline);
