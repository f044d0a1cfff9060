/* The candidate turns of one position. Each grows from a seed: a turn that was good before, one of
 * the solver's kills, pushes, raids or cuts, or no move at all. */
#pragma once

#include "search/core/anneal.h"
#include "search/core/solver.h"

enum { MAX_SEEDS = 12 };

typedef struct {
    Repertoire repertoire;
    int ply, count;
    Candidate seeds[MAX_SEEDS]; /* the most promising first */
} Menu;

void menu_init(Menu *menu, const Position *position, int ply) PER_PATH(menu_init);

/* Judges a plan, and adds it unless it is there already or worse than a full menu's. */
void menu_add(Menu *menu, Worker *worker, Plan plan) PER_PATH(menu_add);

/* Adds the best kills and the raid, and if `all`, pushes and cuts too. */
void menu_add_tactics(Menu *menu, Worker *worker, const Tactics *tactics, bool all)
    PER_PATH(menu_add_tactics);

/* Grows a seed into a candidate; beyond the last seed, from no move at all. */
Candidate menu_grow(const Menu *menu, Worker *worker, int index, Annealing annealing)
    PER_PATH(menu_grow);
