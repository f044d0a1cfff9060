#include "search/turns/shared_history.h"

void shared_history_init(SharedHistory *shared) {
    memset(&shared->history, 0, sizeof shared->history);
    for (int index = 0; index < KILLERS; index++)
        shared->replies[index] = plan_empty();
    mutex_init(&shared->lock);
}

void shared_history_destroy(SharedHistory *shared) {
    mutex_destroy(&shared->lock);
}

void shared_history_sync(SharedHistory *shared, SearchThread *thread, const Position *root) {
    Plan *replies = thread->killers[1];
    mutex_lock(&shared->lock);
    if (replies[0].count)
        killers_note(shared->replies, replies[0]);
    memcpy(replies, shared->replies, sizeof shared->replies);
    history_pool(&shared->history, &thread->history, root);
    mutex_unlock(&shared->lock);
}
