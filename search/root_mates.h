/* Forced wins and losses at the root, which lie beyond the depth that alpha-beta reaches in time.
 * The work of search/tactics/mate_search.h is counted as nodes here, and obeys the search's limits.
 */
#pragma once

#include "search/root.h"

enum { MOST_DEFENSES = 3 };

/* Whether a depth has a search for a forced win. */
static inline bool root_mates_due(int depth) {
    return depth == FIRST_MATE_DEPTH || depth >= SECOND_MATE_DEPTH;
}

/* Looks for a win in at most `max_turns`. `turn` is the best so far, with the job's depth. If there
 * is a win, it gets that plan, score and line. */
bool root_mates_find_win(Worker *worker, const Position *position, int max_turns, RootTurn *turn)
    PER_PATH(root_mates_find_win);

/* Marks a searched turn as `forced`, with a new score and line, if it is found to win or lose. */
void root_mates_judge(Worker *worker, const Position *position, RootTurn *turn)
    PER_PATH(root_mates_judge);

/* Tries more defenses to the win or the loss that a turn's score claims, with the effort of its
 * depth. False if one holds. */
bool root_mates_test_claim(Worker *worker, const Position *position, const RootTurn *turn)
    PER_PATH(root_mates_test_claim);

/* Turns that avoid any forced loss that can be found at this depth. Returns how many. */
int root_mates_find_defenses(Worker *worker, const Position *position, int depth,
                             Plan defenses[MOST_DEFENSES]) PER_PATH(root_mates_find_defenses);
