#include "search/eval/scorer.h"

#include "search/kernel.h"
#include "src/platform/memory.h"

Scorer *scorer_create(const Net *net) {
    Scorer *scorer = memory_aligned(1, sizeof *scorer);
    scorer_set_net(scorer, net);
    return scorer;
}

void scorer_set_net(Scorer *scorer, const Net *net) {
    scorer->evaluator = (Evaluator){.net = net, .distances = &scorer->distances};
}

void scorer_destroy(Scorer *scorer) {
    memory_free(scorer);
}

int scorer_score(Scorer *scorer, const Position *position) {
    const SearchKernel *kernel = search_kernel(position->map->path);
    const ArmyFeatures *waiter = &scorer->evaluator.features.armies[ROLE_WAITER];
    distances_update(&scorer->distances, position);
    scorer->calm = kernel->evaluate(&scorer->evaluator, position);
    scorer->delay = evaluate_delay(&scorer->evaluator);
    Tactics tactics;
    tactics.wins = false;
    tactics.killed = 0;
    if (waiter->shaky || waiter->mortal)
        kernel->solve(position, (SolverQuery){waiter->shaky, EFFORT_GLANCE, AIM_BEST_KILL, 0},
                      &tactics);
    scorer->wins = tactics.wins;
    scorer->prize = evaluate_prize(&scorer->evaluator, tactics.killed);
    return net_centi(scorer->evaluator.net, scorer->calm + scorer->prize.score);
}

bool scorer_score_without(Scorer *scorer, const Position *position, Square square) {
    Setup setup;
    position_describe(position, &setup);
    setup.turn = turn_state_begin(position->turn.side, 1);
    if (square != NO_SQUARE)
        setup.cells[square] = (Cell){.terrain = setup.cells[square].terrain};
    Map map;
    Position without;
    position_init(&without, &map, &setup, position->rules);
    if (outcome_is_over(without.outcome))
        return false;
    scorer_score(scorer, &without);
    return true;
}
