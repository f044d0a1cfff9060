/* Where the threads of a search pool what they have learnt of the root, between their jobs. */
#pragma once

#include "search/thread.h"

#include "src/platform/thread.h"

typedef struct {
    Mutex lock;
    Plan replies[KILLERS];
    History history; /* only of the units as they stand at the root */
} SharedHistory;

void shared_history_init(SharedHistory *shared_history);
void shared_history_destroy(SharedHistory *shared_history);

/* Gives the thread's latest refutation and its history, and takes the others'. */
void shared_history_sync(SharedHistory *shared_history, SearchThread *thread, const Position *root);
