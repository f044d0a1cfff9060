/* The candidate turns of one position. Each grows from a seed: a turn that was good before, one of
 * the solver's kills, pushes, raids or cuts, or no move at all. */
#pragma once

#include "search/tactics/solver.h"
#include "search/turns/anneal.h"

enum { MAX_SEEDS = 12 };

typedef struct {
    MovePool pool;
    int ply, count;
    Candidate seeds[MAX_SEEDS]; /* the most promising first */
} TurnPicker;

void turn_picker_init(TurnPicker *picker, const Position *position, int ply)
    PER_PATH(turn_picker_init);

/* Judges a plan, and adds it unless it is there already or worse than a full picker's. */
void turn_picker_add(TurnPicker *picker, SearchThread *thread, Plan plan) PER_PATH(turn_picker_add);

/* Adds the best kills and the raid, and if `all`, pushes and cuts too. */
void turn_picker_add_tactics(TurnPicker *picker, SearchThread *thread, const Tactics *tactics,
                             bool all) PER_PATH(turn_picker_add_tactics);

/* Grows a seed into a candidate; beyond the last seed, from no move at all. */
Candidate turn_picker_grow(const TurnPicker *picker, SearchThread *thread, int index,
                           Annealing annealing) PER_PATH(turn_picker_grow);
