/* Threads, mutexes and conditions. MinGW brings POSIX threads to Windows. */
#pragma once

#include "src/base/error.h"
#include "src/platform/clock.h"

#include <pthread.h>

/* Must stay in place from thread_start to thread_join. */
typedef struct {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
} Thread;

/* The stack is 16 MiB on every system, enough for the deepest search. */
bool thread_start(Thread *thread, void (*run)(void *context), void *context, Error *error);
void thread_join(Thread *thread);

typedef struct {
    pthread_mutex_t handle;
} Mutex;

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

typedef struct {
    pthread_cond_t handle;
} Condition;

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_broadcast(Condition *condition);

/* May return early, so call it in a loop. False once the deadline has passed. */
bool condition_wait(Condition *condition, Mutex *mutex, int64_t deadline);
