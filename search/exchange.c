#include "search/exchange.h"

void exchange_init(Exchange *exchange) {
    memset(&exchange->experience, 0, sizeof exchange->experience);
    for (int index = 0; index < KILLERS; index++)
        exchange->replies[index] = plan_empty();
    pthread_mutex_init(&exchange->lock, NULL);
}

void exchange_destroy(Exchange *exchange) {
    pthread_mutex_destroy(&exchange->lock);
}

void exchange_visit(Exchange *exchange, Worker *worker, const Position *root) {
    Plan *replies = worker->killers[1];
    pthread_mutex_lock(&exchange->lock);
    if (replies[0].count)
        killers_note(exchange->replies, replies[0]);
    memcpy(replies, exchange->replies, sizeof exchange->replies);
    experience_pool(&exchange->experience, worker->experience, root);
    pthread_mutex_unlock(&exchange->lock);
}
