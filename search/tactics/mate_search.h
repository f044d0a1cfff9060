/* Forced wins in up to three turns: raids on the last arsenals, and hunts of the last relays or
 * troops. A win in one turn is a proof. A longer one holds against every defense that was tried.
 * The answers depend on the arguments alone, and ignore any turn limit. */
#pragma once

#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_MATE_TURNS = 3 };

typedef struct {
    int max_turns; /* of the attacker; at least 1 */
    int effort;    /* how many moves may be tried; 10,000 take about a millisecond */
    uint64_t seed;
    /* If not NULL, it hears of the effort as that is used, and ends the search by returning false.
     */
    bool (*spend)(void *context, int effort);
    void *context;
    bool thorough; /* the defenses are sought as widely after the first turn as for it */
} MateQuery;

typedef struct {
    int turns;  /* of the winner, or 0 if no win was found */
    int length; /* of the line */
    Plan line[2 * MAX_MATE_TURNS];
} MateResult;

/* For the mover, in a game that is not over. It may be in mid-turn, or owe a retreat. */
MateResult mate_find(const Position *position, MateQuery query) PER_PATH(mate_find);

/* The same, for a win in two or more turns that begins with a given one. */
MateResult mate_test_turn(const Position *position, Plan plan, MateQuery query)
    PER_PATH(mate_test_turn);

/* Turns of the mover after which the other side was not found to win. Some leave moves to spare.
 * Returns how many there are, up to `most`. */
int mate_find_defenses(const Position *position, MateQuery query, Plan defenses[], int most)
    PER_PATH(mate_find_defenses);
