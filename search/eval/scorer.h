/* Static scores of single positions, for code outside the search. One thread at a time may use a
 * Scorer. */
#pragma once

#include "search/eval/static_score.h"

typedef struct {
    Evaluator evaluator;
    Distances distances;
    StaticScore last; /* of the last position scored, whose features are the evaluator's */
} Scorer;

/* The net must outlast it. */
Scorer *scorer_create(const Net *net);
void scorer_destroy(Scorer *scorer);

/* Also to be called when the net's weights have changed. */
void scorer_set_net(Scorer *scorer, const Net *net);

/* The mover's score, with its best proven kill and 100 for an infantry. The game must not be over.
 */
int scorer_score(Scorer *scorer, const Position *position);

/* Scores the position at the start of a turn, without the unit on `square` unless that is
 * NO_SQUARE. False if the game would then be over. */
bool scorer_score_without(Scorer *scorer, const Position *position, Square square);

enum { MAX_EVALUATION_TERMS = UNIT_KINDS + 2 };

/* The mover's values less the other side's add up to the total. */
typedef struct {
    int total; /* for the mover; 100 is one infantry */
    int term_count;
    struct {
        const char *name;
        int value[SIDES];
    } terms[MAX_EVALUATION_TERMS];
} Explanation;

/* A net has no terms of its own. So these are: for each kind of unit, what the score loses without
 * each of them, summed; the best capture that is open; and the rest. The game must not be over. */
void explain_position(const Net *net, const Position *position, Explanation *explanation);
