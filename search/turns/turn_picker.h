/* The candidate turns of one position. Each grows from a seed: a turn that was good before, one of
 * the solver's kills, pushes, raids or cuts, or no move at all. Annealing seldom gets far from its
 * seed, so a round starts briefly from several, and then goes on from the best. */
#pragma once

#include "search/tactics/solver.h"
#include "search/turns/anneal.h"

enum { MAX_SEEDS = 24 };

typedef struct {
    MovePool pool;
    Parent parent;
    int count;
    Candidate seeds[MAX_SEEDS]; /* the most promising first */
    UnitSet killed;             /* the units that seeds destroy */
    int next_seed;

    /* The round in progress. */
    Annealing annealing;
    int starts, grown;
    Candidate best;
} TurnPicker;

void turn_picker_init(TurnPicker *picker, const Position *position, int ply)
    PER_PATH(turn_picker_init);

/* Judges a plan, and adds it unless it is there already or worse than a full picker's. */
void turn_picker_add(TurnPicker *picker, Proposer *proposer, Plan plan) PER_PATH(turn_picker_add);

/* Adds the best kills and the raid, and if `all`, pushes and cuts too. */
void turn_picker_add_tactics(TurnPicker *picker, Proposer *proposer, const Tactics *tactics,
                             bool all) PER_PATH(turn_picker_add_tactics);

/* Begins a round, which shares out the annealing's steps. */
void turn_picker_begin(TurnPicker *picker, Proposer *proposer, Annealing annealing)
    PER_PATH(turn_picker_begin);

/* The round's next candidate. Returns whether more follow; the last has the most merit. */
bool turn_picker_next(TurnPicker *picker, Proposer *proposer, Candidate *candidate)
    PER_PATH(turn_picker_next);

/* A whole round, of which it returns the last candidate. */
Candidate turn_picker_best(TurnPicker *picker, Proposer *proposer, Annealing annealing)
    PER_PATH(turn_picker_best);
