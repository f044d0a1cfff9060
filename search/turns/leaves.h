/* Scores the positions that turns lead to, and remembers them: several turns may lead to one. */
#pragma once

#include "search/turns/conditions.h"

/* For the side that has just moved. */
typedef struct {
    uint32_t check;     /* the key's high half */
    int16_t score;      /* the net's, less the enemy's best kill so far */
    int16_t bonus;      /* for pressing, if the turn was the root's */
    Square victim;      /* of that kill, or NO_SQUARE */
    bool sharp : 1;     /* the enemy has a kill or a win */
    bool is_solved : 1; /* no better one would be found */
} Leaf;

enum { CACHED_LEAVES = 1 << 14 };

typedef struct {
    Plan refutations[MAX_PLY + 1]; /* the latest kill to answer a turn at each ply */
    Leaf cache[CACHED_LEAVES];
} Leaves;

/* NULL unless the leaf is solved, or known to score below `floor` with its bonus. */
static inline const Leaf *leaves_find(const Leaves *leaves, uint64_t key, int floor) {
    const Leaf *leaf = &leaves->cache[key % CACHED_LEAVES];
    return leaf->check == key >> 32 && (leaf->is_solved || leaf->score + leaf->bonus < floor)
               ? leaf
               : NULL;
}

typedef struct {
    const Position *position; /* in which the game is not over */
    uint64_t key;
    int ply;   /* of the turn that led to it */
    int floor; /* any kill that brings the score below this will do */
} LeafQuery;

/* Leaves the position's features in the evaluator. The leaf lasts until the next is scored. */
const Leaf *leaves_score(Leaves *leaves, Evaluator *evaluator, const Conditions *conditions,
                         LeafQuery query) PER_PATH(leaves_score);
