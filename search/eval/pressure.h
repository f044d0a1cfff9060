/* Between equals a stand-off may really be best, so the value net alone never starts a fight. A
 * side that presses also counts time: a turn gets a bonus for each turn by which, as the net
 * forecasts, it brings the next capture nearer than a pass would. */
#pragma once

#include "search/eval/evaluate.h"
#include "search/tactics/make_turn.h"

/* So that a capture, however far off it seemed, is worth only so much more than a step. */
enum { MOST_TURNS_SAVED = 2 };

/* All zeros is a side that does not press. */
typedef struct {
    int urgency; /* the score that one turn is worth */
    int delay;   /* after a pass */
    int targets; /* the enemy's pieces before the turn */
} Pressure;

/* The mover's pressure at some urgency. It is none if a pass would end the game. */
static inline Pressure pressure_of(Evaluator *evaluator, const Position *position, int urgency) {
    if (!urgency)
        return (Pressure){0};
    Position passed;
    Plan pass = plan_empty();
    make_turn(position, &pass, &passed);
    if (outcome_is_over(passed.outcome))
        return (Pressure){0};
    evaluate(evaluator, &passed);
    return (Pressure){urgency, evaluate_delay(evaluator),
                      army_pieces(&position->armies[passed.turn.side])};
}

/* For the position after the turn, and the delay that the net gives it. */
static inline int pressure_bonus(Pressure pressure, const Position *after, int delay) {
    const int most = MOST_TURNS_SAVED * DELAY_PER_TURN;
    bool captured = army_pieces(&after->armies[after->turn.side]) < pressure.targets;
    int saved = captured ? most : int_clamp(pressure.delay - delay, -2 * most, most);
    return pressure.urgency * saved / DELAY_PER_TURN;
}
