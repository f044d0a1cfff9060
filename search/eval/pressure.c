#include "search/eval/pressure.h"

#include "search/tactics/make_turn.h"

Pressure pressure_of(Evaluator *evaluator, const Position *position, const Lull *lull, int zeal) {
    Side enemy = side_other(position->turn.side);
    int lead = net_centi(evaluator->net, evaluate(evaluator, position));
    int waiting = urgency_of_waiting(lull, lead) * zeal / 100;
    int siege = urgency_of_siege(lull, enemy, lead) * zeal / 100;
    if (!waiting && !siege)
        return (Pressure){0};
    Position passed;
    Plan pass = plan_empty();
    make_turn(position, &pass, &passed);
    if (outcome_is_over(passed.outcome))
        return (Pressure){0};
    evaluate(evaluator, &passed);
    return (Pressure){int_max(waiting, siege), int_max(int_min(waiting, URGENCY_AT_RISK), siege),
                      evaluate_way(evaluator, &passed), army_pieces(&position->armies[enemy])};
}
