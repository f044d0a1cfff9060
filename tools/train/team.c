#include "tools/train/team.h"

#include "src/platform/memory.h"
#include "src/platform/thread.h"

struct Team {
    Mutex lock;
    Condition begun, ended;
    uint64_t loops; /* that have begun */
    int size, hired, working;
    TeamTask *task; /* NULL dismisses the helpers */
    void *context;
    int count;
    atomic_int next;
    Thread helpers[MAX_THREADS];
};

static void run_rounds(Team *team, int thread) {
    for (int index = team->next++; index < team->count; index = team->next++)
        team->task(team->context, thread, index);
}

static void help(void *context) {
    Team *team = context;
    mutex_lock(&team->lock);
    int thread = ++team->hired;
    for (uint64_t done = 0;; done++) {
        while (team->loops == done)
            condition_wait(&team->begun, &team->lock, CLOCK_NEVER);
        if (!team->task)
            break;
        mutex_unlock(&team->lock);
        run_rounds(team, thread);
        mutex_lock(&team->lock);
        if (--team->working == 0)
            condition_broadcast(&team->ended);
    }
    mutex_unlock(&team->lock);
}

Team *team_create(int threads) {
    Team *team = memory_aligned(1, sizeof *team);
    mutex_init(&team->lock);
    condition_init(&team->begun);
    condition_init(&team->ended);
    Error error;
    for (team->size = 1;
         team->size < threads && thread_start(&team->helpers[team->size], help, team, &error);)
        team->size++;
    return team;
}

static void begin(Team *team, int count, TeamTask *task, void *context) {
    mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->count = count;
    team->next = 0;
    team->working = team->size - 1;
    team->loops++;
    condition_broadcast(&team->begun);
    mutex_unlock(&team->lock);
}

void team_destroy(Team *team) {
    begin(team, 0, NULL, NULL);
    while (--team->size)
        thread_join(&team->helpers[team->size]);
    condition_destroy(&team->ended);
    condition_destroy(&team->begun);
    mutex_destroy(&team->lock);
    memory_free(team);
}

int team_size(const Team *team) {
    return team->size;
}

void team_run(Team *team, int count, TeamTask *task, void *context) {
    begin(team, count, task, context);
    run_rounds(team, 0);
    mutex_lock(&team->lock);
    while (team->working)
        condition_wait(&team->ended, &team->lock, CLOCK_NEVER);
    mutex_unlock(&team->lock);
}
