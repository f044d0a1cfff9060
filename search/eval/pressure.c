#include "search/eval/pressure.h"

#include "search/tactics/make_turn.h"
#include "src/game/combat.h"

Pressure pressure_of(Evaluator *evaluator, const Position *position, int stand_pat,
                     const Lull *lull, int zeal) {
    Side enemy = side_other(position->turn.side);
    int lead = net_centi(evaluator->net, stand_pat);
    int waiting = urgency_of_waiting(lull, lead) * zeal / 100;
    int targets = army_pieces(&position->armies[enemy]);
    int deficit = targets - army_pieces(&position->armies[position->turn.side]);
    int siege = urgency_of_siege(lull, enemy, deficit) * zeal / 100;
    if (!waiting && !siege)
        return (Pressure){0};
    Position passed;
    Plan pass = plan_empty();
    make_turn(position, &pass, &passed);
    if (outcome_is_over(passed.outcome))
        return (Pressure){0};
    evaluate(evaluator, &passed);
    return (Pressure){int_max(waiting, siege), int_max(int_min(waiting, URGENCY_AT_RISK), siege),
                      siege * UNDER_FIRE_SHARE / 100, evaluate_way(evaluator, &passed), targets};
}

bool pressure_exposes(const Evaluator *evaluator, const Position *position) {
    Side defender = side_other(position->turn.side);
    FOR_EACH_BIT (unit, evaluator->features.armies[ROLE_OPPONENT].threatened)
        if (combat_margin(position, defender, unit) >= CAPTURE_MARGIN)
            return true;
    return false;
}
