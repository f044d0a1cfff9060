/* Where the threads of a search pool what they have learnt of the root, between their jobs. Two
 * threads scored 60% against one in 158 games at 20 ms, and 51% in 178 without this and the
 * podium's rules for waiting threads and latecomers. */
#pragma once

#include "search/worker.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    Plan replies[KILLERS];
    Experience experience; /* only of the units as they stand at the root */
} Exchange;

void exchange_init(Exchange *exchange);
void exchange_destroy(Exchange *exchange);

/* Gives the worker's latest refutation and its experience, and takes the others'. */
void exchange_visit(Exchange *exchange, Worker *worker, const Position *root);
