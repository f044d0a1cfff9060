#include "search/tactics/capture_search.h"

#include "search/tactics/approaches.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/reconnect.h"
#include "search/turns/make_turn.h"
#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

/* Trying a move for a link costs a fraction of surveying a position. */
enum { LINKS_PER_SURVEY = 6, EFFORT_FOR_ONE_LINE = 8, EFFORT_FOR_EVERY_LINK = 200 };

typedef struct {
    const Position *start;
    Side side;
    int target;
    Square square;
    int effort;
    CaptureGoal goal;
    bool thorough;
    CaptureResult result;
    Plan *plan;
} CaptureSearch;

typedef struct {
    Star cells[MAX_UNITS];
} Barred;

static bool explore(CaptureSearch *strike, const Position *position, const Barred *inherited);

static int moves_left(const Position *position) {
    return position->turn.battle ? 0 : MOVES_PER_TURN - position->turn.move_count;
}

/* Where the target could retreat to. */
static Window exits_of(const CaptureSearch *strike, const Position *position) {
    Side defender = side_other(strike->side);
    bool may_move = bits_have(army_active(&position->armies[defender]), strike->target) ||
                    rules_have(position->rules, RULE_OFFLINE_RETREATS);
    return may_move ? movegen_destinations(position, defender, strike->target) : 0;
}

static bool explore_move(CaptureSearch *strike, const Position *position, int unit, Square to,
                         const Barred *barred) {
    Position after;
    Move move = {army_square(&position->armies[strike->side], unit), to};
    if (!make_turn_extend(strike->start, position, move, &after) ||
        after.turn.side != strike->side || after.turn.attack_spent)
        return false;
    /* Most of the effort is kept for the siblings, or one bad first move would use it all up. */
    int kept = int_max(strike->effort - EFFORT_FOR_ONE_LINE, 0) * 2 / 3;
    strike->effort -= kept;
    bool kills = explore(strike, &after, barred);
    strike->effort += kept;
    return kills;
}

/* A move that was tried is barred from its later siblings, which would only reorder it. */
static bool try_approaches(CaptureSearch *strike, const Position *position,
                           const Approaches *assault, Barred *barred) {
    for (int index = 0; index < assault->count && strike->effort > 0; index++) {
        Approach approach = assault->approaches[index];
        if (explore_move(strike, position, approach.unit,
                         star_square(strike->square, approach.cell), barred))
            return true;
        barred->cells[approach.unit] |= bit(approach.cell);
    }
    return false;
}

static bool try_links(CaptureSearch *strike, const Position *position, UnitSet sleepers,
                      const Barred *barred) {
    Link links[MAX_LINKS];
    int tried = 0;
    int count = reconnect_find(position, sleepers, strike->thorough && moves_left(position) > 1,
                               links, &tried);
    strike->effort -= tried / LINKS_PER_SURVEY;
    for (int index = 0; index < (strike->thorough ? count : int_min(count, 2)); index++)
        if (explore_move(strike, position, links[index].unit, links[index].to, barred))
            return true;
    return false;
}

static bool try_making_way(CaptureSearch *strike, const Position *position, UnitSet hinderers,
                           const Barred *barred) {
    FOR_EACH_BIT (unit, hinderers) {
        Square from = army_square(&position->armies[strike->side], unit);
        FOR_EACH_BIT (cell, movegen_destinations(position, strike->side, unit))
            if (strike->effort > 0 &&
                explore_move(strike, position, unit, window_square(from, cell), barred))
                return true;
    }
    return false;
}

static bool try_closing_exit(CaptureSearch *strike, const Position *position, Window exits,
                             const Barred *barred) {
    Window adjacent = exits & WINDOW_NEIGHBOURS;
    Square exit = window_square(strike->square, bits_first(adjacent ? adjacent : exits));
    FOR_EACH_BIT (unit, line_cuts_reachers(position, strike->side, movegen_ready(position), exit))
        if (explore_move(strike, position, unit, exit, barred))
            return true;
    return false;
}

static bool attack_wins(const CaptureSearch *strike, const Position *position) {
    Position after;
    position_copy(&after, position);
    make_end_turn(&after, strike->target);
    return outcome_is_win(after.outcome) && after.outcome.winner == strike->side;
}

/* Records what an attack now would do, and returns whether it kills. */
static bool note_attack(CaptureSearch *strike, const Position *position, int margin, Window exits) {
    CaptureResult result = margin < RETREAT_MARGIN              ? CAPTURE_FAILS
                           : margin >= CAPTURE_MARGIN || !exits ? CAPTURE_KILLS
                                                                : CAPTURE_PUSHES;
    if (strike->goal == GOAL_WIN && (result != CAPTURE_KILLS || !attack_wins(strike, position)))
        return false;
    if (result > strike->result) {
        strike->result = result;
        *strike->plan = capture_moves_so_far(position, strike->square);
    }
    return result == CAPTURE_KILLS;
}

static bool explore(CaptureSearch *strike, const Position *position, const Barred *inherited) {
    int moves = moves_left(position);
    Window exits = exits_of(strike, position);
    if (!moves)
        return note_attack(strike, position,
                           combat_margin(position, side_other(strike->side), strike->target),
                           exits);

    bool trapping = bits_count(exits & WINDOW_NEIGHBOURS) <= (strike->thorough ? moves : moves / 2);
    bool content = trapping || (strike->goal == GOAL_PUSH && strike->result == CAPTURE_FAILS);
    int wanted = content ? RETREAT_MARGIN : CAPTURE_MARGIN;
    Approaches assault;
    approaches_find(position, strike->target, capture_able_units(strike->start, position),
                    inherited->cells, wanted, trapping && strike->thorough, &assault);
    if (note_attack(strike, position, assault.margin, exits))
        return true;
    if (assault.bound < wanted || --strike->effort < 0)
        return false;

    Barred barred = *inherited;
    bool link_first = assault.sleepers && (assault.hope >= wanted || !assault.count);
    return (trapping && assault.margin == RETREAT_MARGIN &&
            try_closing_exit(strike, position, exits, &barred)) ||
           (link_first && try_links(strike, position, assault.sleepers, &barred)) ||
           try_approaches(strike, position, &assault, &barred) ||
           (!link_first && assault.sleepers & ~position->moved &&
            try_links(strike, position, assault.sleepers & ~position->moved, &barred)) ||
           (moves > 1 && try_making_way(strike, position, assault.hinderers, &barred));
}

CaptureResult capture_search(const Position *start, const Position *position, int target,
                             int effort, CaptureGoal goal, Plan *plan) {
    Side side = position->turn.side;
    CaptureSearch strike = {.start = start,
                            .side = side,
                            .target = target,
                            .square = army_square(&position->armies[side_other(side)], target),
                            .effort = int_min(effort, EFFORT_FOR_EVERY_LINK),
                            .goal = goal,
                            .plan = plan};
    if (position->turn.attack_spent || explore(&strike, position, &(Barred){{0}}) ||
        effort < EFFORT_FOR_EVERY_LINK)
        return strike.result;
    /* The rare ways come second, as there are so many of them to try. */
    strike.effort = effort;
    strike.thorough = true;
    explore(&strike, position, &(Barred){{0}});
    return strike.result;
}
