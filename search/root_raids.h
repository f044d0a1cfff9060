/* Forced wins and losses at the root, which lie beyond the depth that alpha-beta reaches in time.
 * The work of search/tactics/raids.h is counted as nodes here, and obeys the search's limits. */
#pragma once

#include "search/root_moves.h"

enum { MOST_DEFENSES = 3, FIRST_RAID_DEPTH = 2, SECOND_RAID_DEPTH = 9 };

/* Whether a depth has a search for a forced win. */
static inline bool root_raids_due(int depth) {
    return depth == FIRST_RAID_DEPTH || depth >= SECOND_RAID_DEPTH;
}

/* Looks for a win in at most `max_turns`. `move` is the best so far, with the job's depth. If there
 * is a win, it gets that plan, score and line. */
bool root_raids_find_win(SearchThread *thread, const Position *position, int max_turns,
                         RootMove *move) PER_PATH(root_raids_find_win);

/* Marks a searched move as `forced`, with a new score and line, if it is found to win or lose. */
void root_raids_judge(SearchThread *thread, const Position *position, RootMove *move)
    PER_PATH(root_raids_judge);

/* Tries more defenses to the win or the loss that a move's score claims, with the effort of its
 * depth. False if one holds. */
bool root_raids_test_claim(SearchThread *thread, const Position *position, const RootMove *move)
    PER_PATH(root_raids_test_claim);

/* Turns that avoid any forced loss that can be found at this depth. Returns how many. */
int root_raids_find_defenses(SearchThread *thread, const Position *position, int depth,
                             Plan defenses[MOST_DEFENSES]) PER_PATH(root_raids_find_defenses);
