#include "search/turns/shared_history.h"

void shared_history_init(SharedHistory *shared_history) {
    memset(&shared_history->history, 0, sizeof shared_history->history);
    for (int index = 0; index < KILLERS; index++)
        shared_history->replies[index] = plan_empty();
    mutex_init(&shared_history->lock);
}

void shared_history_destroy(SharedHistory *shared_history) {
    mutex_destroy(&shared_history->lock);
}

void shared_history_sync(SharedHistory *shared_history, SearchThread *thread,
                         const Position *root) {
    Plan *replies = thread->killers[1];
    mutex_lock(&shared_history->lock);
    if (replies[0].count)
        killers_note(shared_history->replies, replies[0]);
    memcpy(replies, shared_history->replies, sizeof shared_history->replies);
    history_pool(&shared_history->history, thread->history, root);
    mutex_unlock(&shared_history->lock);
}
