#include "search/turns/anneal.h"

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

Candidate anneal(SearchThread *thread, const MovePool *pool, Candidate start, Annealing annealing) {
    const Position *position = pool->position;
    Side side = position->turn.side;
    Candidate current = start;
    current.merit = current.score;
    if (annealing.wary)
        current =
            score_against_killers(thread, position, annealing.ply, start.plan, -SCORE_INFINITE);
    Candidate best = current;
    uint16_t tried[TRIED_SLOTS] = {0};
    try_once(tried, &current.plan);
    for (int left = pool->count ? annealing.steps : 0;
         left > 0 && best.merit < annealing.enough && !thread_stopped(thread); left--) {
        Plan plan = current.plan;
        Move added;
        bool adds = mutate(thread, pool, &plan, &added);
        if (!try_once(tried, &plan))
            continue;

        int tolerance = FIRST_TOLERANCE * left / annealing.steps;
        int floor = current.merit - random_below(&thread->random, tolerance + 1);
        Candidate next = annealing.wary
                             ? score_against_killers(thread, position, annealing.ply, plan, floor)
                             : score_turn(thread, position, annealing.ply, plan, floor);
        if (adds && !plan_has(&next.plan, added))
            history_discourage(thread->history, side, added);
        history_learn(thread->history, side, &current.plan, &next.plan, next.score - current.score);
        if (next.merit < floor)
            continue;
        current = next;
        try_once(tried, &current.plan);
        if (next.merit > best.merit)
            best = next;
    }
    return best;
}
