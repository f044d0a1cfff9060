#include "search/tactics/mate_turns.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/partial_turn.h"
#include "src/game/army.h"
#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

enum { GAME_WORTH = 100000, COST_OF_A_SCORE = 2 };

typedef struct {
    MateContext *context;
    const MateStyle *style;
    Side side;
    Plan ending;
    Window promising[MAX_UNITS]; /* the moves that are worth another look */
} Growth;

static int score_for(MateContext *context, const Position *position, Side side,
                     const MateGoal *goal) {
    context->budget -= COST_OF_A_SCORE;
    if (outcome_is_over(position->outcome))
        return outcome_is_win(position->outcome) && position->outcome.winner == side ? GAME_WORTH
                                                                                     : -GAME_WORTH;
    int score = mate_score(position, goal, &context->walks);
    return side == goal->attacker ? score : -score;
}

int mate_turns_score(MateContext *context, const Position *position, Plan plan,
                     const MateGoal *goal) {
    Position after;
    make_turn(position, &plan, &after);
    context->budget -= plan.count;
    return score_for(context, &after, position->turn.side, goal);
}

/* Scores the turn if it ended now. The reply is left out where that is below `floor` anyway. */
static int score_ending(const Growth *growth, const Position *position, int floor) {
    const MateStyle *style = growth->style;
    Plan ending = growth->ending;
    bool passes = !ending.count && ending.target == NO_SQUARE;
    Position ended;
    if (!passes)
        make_turn(position, &ending, &ended);
    int score = score_for(growth->context, passes ? position : &ended, growth->side, &style->goal);
    if (!style->reply || score < floor || abs(score) == GAME_WORTH)
        return score;
    if (passes)
        make_turn(position, &ending, &ended);
    if (outcome_is_over(ended.outcome))
        return score_for(growth->context, &ended, growth->side, &style->goal);
    MateGoal later = style->goal;
    if (growth->side == later.attacker)
        later.defender_turns--;
    else
        later.turns--;
    int replied = -mate_turns_score(growth->context, &ended, *style->reply, &later);
    /* The reply is only a guess, so a quarter of the score stays. */
    return int_min(score, (score + 3 * replied) / 4);
}

/* Makes the best move if it gains, or if one is `required`. */
static bool add_move(Growth *growth, Position *position, UnitSet units, bool required) {
    const Army *army = &position->armies[growth->side];
    const MateStyle *style = growth->style;
    int standing = required ? -2 * GAME_WORTH : score_ending(growth, position, -GAME_WORTH);
    int best = standing;
    int best_unit = NO_UNIT;
    Square best_square = NO_SQUARE;
    FOR_EACH_BIT (unit, units) {
        Window cells = movegen_destinations(position, growth->side, unit);
        if (!bits_have(army->relays, unit))
            cells &= growth->promising[unit];
        if (style->taboo)
            cells &= ~style->taboo[unit];
        if (!cells)
            continue;
        Lifted lifted;
        make_lift(position, unit, &lifted);
        FOR_EACH_BIT (cell, cells) {
            Square to = window_square(army_square(army, unit), cell);
            Position after;
            make_drop(&lifted, to, &after);
            growth->context->budget--;
            if (after.turn.side != growth->side)
                continue;
            int noise = random_below(&growth->context->random, style->noise + 1);
            int score = score_ending(growth, &after, int_max(best - noise, standing));
            if (score <= standing)
                growth->promising[unit] &= ~bit(cell);
            else if (score + noise > best) {
                best = score + noise;
                best_unit = unit;
                best_square = to;
            }
        }
    }
    if (best_unit == NO_UNIT)
        return false;
    UnitSet online = army->online;
    make_move(position, best_unit, best_square);
    /* Moves that gained nothing may now bring back a unit that has gone offline. */
    FOR_EACH_BIT (lost, online & ~army->online)
        FOR_EACH_BIT (unit, army_within(army, army->row[lost], army->column[lost], 3))
            growth->promising[unit] = ~(Window)0;
    return true;
}

/* The moves may have made an attack possible by chance. */
static Square best_target(Growth *growth, const Position *position) {
    Side enemy = side_other(growth->side);
    Square best = NO_SQUARE;
    int best_score = -2 * GAME_WORTH;
    FOR_EACH_BIT (unit, position->turn.attack_spent ? 0 : combat_targets(position, enemy)) {
        Plan attack = {.target = army_square(&position->armies[enemy], unit)};
        int score = mate_turns_score(growth->context, position, attack, &growth->style->goal);
        if (score > best_score) {
            best_score = score;
            best = attack.target;
        }
    }
    return best;
}

Plan mate_turns_grow(MateContext *context, const Position *position, Plan seed,
                     const MateStyle *style) {
    Growth growth = {.context = context, .style = style, .side = position->turn.side};
    memset(growth.promising, 0xff, sizeof growth.promising);
    Position grown;
    growth.ending = partial_play(position, seed, &grown);
    UnitSet kept = ending_units(&grown, &growth.ending);
    bool required = style->taboo || grown.turn.must_retreat != NO_SQUARE;
    while (partial_moves_left(&grown) > growth.ending.count && context->budget > 0 &&
           add_move(&growth, &grown, movegen_ready(&grown) & ~kept, required))
        required = false;
    if (!growth.ending.count && grown.turn.must_retreat == NO_SQUARE)
        growth.ending.target = best_target(&growth, &grown);
    return partial_plan(position, &grown, growth.ending);
}
