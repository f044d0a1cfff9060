/* The search itself; search.c has the whole algorithm. */
#pragma once

#include "search/root.h"

/* Does one job of the root's, which must be open. False when there are no more. */
bool search_next_job(Worker *worker) PER_PATH(search_next_job);
