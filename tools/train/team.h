/* Threads that share the rounds of one loop after another. */
#pragma once

#include "search/limits.h"

typedef struct Team Team;

/* `thread` is below the team's size, and no two calls with the same one overlap. */
typedef void TeamTask(void *context, int thread, int index);

/* The caller is one of the threads. There are fewer if the system gives no more. */
Team *team_create(int threads);
void team_destroy(Team *team);
int team_size(const Team *team);

/* Runs the task for each index below `count`, starting them in order. */
void team_run(Team *team, int count, TeamTask *task, void *context);
