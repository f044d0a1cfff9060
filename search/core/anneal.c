#include "search/core/anneal.h"

#include "search/score.h"

enum { TRIED_SLOTS = 1024 };

/* Against keeping only gains, this measured -16 Elo, give or take 38, in 200 games at 1,000 nodes.
 */
enum { FIRST_TOLERANCE = 12 };

static inline bool try_once(uint16_t tried[TRIED_SLOTS], const Plan *plan) {
    uint64_t key = plan_key(plan);
    uint16_t before = tried[key % TRIED_SLOTS];
    tried[key % TRIED_SLOTS] = (uint16_t)(key >> 48);
    return before != key >> 48;
}

Candidate anneal(Worker *worker, const Repertoire *repertoire, Candidate start,
                 Annealing annealing) {
    const Position *position = repertoire->position;
    Side side = position->turn.side;
    Candidate current = start;
    current.merit = current.score;
    if (annealing.wary)
        current = judge_warily(worker, position, annealing.ply, start.plan, -SCORE_INFINITE);
    Candidate best = current;
    uint16_t tried[TRIED_SLOTS] = {0};
    try_once(tried, &current.plan);
    for (int left = repertoire->count ? annealing.steps : 0;
         left > 0 && best.merit < annealing.enough && !worker_stopped(worker); left--) {
        Plan plan = current.plan;
        Move added;
        bool adds = mutate(worker, repertoire, &plan, &added);
        if (!try_once(tried, &plan))
            continue;

        int tolerance = FIRST_TOLERANCE * left / annealing.steps;
        int floor = current.merit - random_below(&worker->random, tolerance + 1);
        Candidate next = annealing.wary ? judge_warily(worker, position, annealing.ply, plan, floor)
                                        : judge_plan(worker, position, annealing.ply, plan, floor);
        if (adds && !plan_has(&next.plan, added))
            experience_discourage(worker->experience, side, added);
        experience_learn(worker->experience, side, &current.plan, &next.plan,
                         next.score - current.score);
        if (next.merit < floor)
            continue;
        current = next;
        try_once(tried, &current.plan);
        if (next.merit > best.merit)
            best = next;
    }
    return best;
}
