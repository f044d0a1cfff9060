#include "tools/train/parallel.h"

#include "src/platform/thread.h"

typedef struct {
    ParallelTask *task;
    void *context;
    int count;
    atomic_int next_index, next_thread;
} Loop;

static void run_tasks(void *context) {
    Loop *loop = context;
    int thread = loop->next_thread++;
    for (int index = loop->next_index++; index < loop->count; index = loop->next_index++)
        loop->task(loop->context, thread, index);
}

void parallel_for(int threads, int count, ParallelTask *task, void *context) {
    Loop loop = {task, context, count, 0, 0};
    Thread helpers[MAX_THREADS];
    int started = 0;
    Error error;
    while (started + 1 < int_min(threads, count) &&
           thread_start(&helpers[started], run_tasks, &loop, &error))
        started++;
    run_tasks(&loop);
    while (started > 0)
        thread_join(&helpers[--started]);
}
