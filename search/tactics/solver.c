#include "search/tactics/solver.h"

#include "search/tactics/capture_search.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/reconnect.h"
#include "search/turns/make_turn.h"
#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

enum { SUPPORT_RANGE = 3, LONGEST_APPROACH = CHARGE_DEPTH + 2 };

typedef struct {
    const Position *start;
    Side side, enemy;
    SolverQuery query;
    int cuts_left; /* how many more cutting moves may be tried */
    Tactics *tactics;
} Solver;

int solver_best_prize(const Army *army, UnitSet units) {
    UnitSet infantry = lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(INFANTRY)));
    UnitSet by_worth[] = {army->relays, ~(infantry | army->cavalry), army->cavalry};
    for (size_t rank = 0; rank < sizeof by_worth / sizeof *by_worth; rank++)
        if (units & by_worth[rank])
            return bits_first(units & by_worth[rank]);
    return bits_first(units);
}

static Plan without_earlier_moves(const Solver *solver, Plan plan) {
    for (int made = 0; made < solver->start->turn.move_count; made++)
        plan_remove(&plan, 0);
    return plan;
}

/* Whether the enemy could lose to one attack, with or without some cuts. */
static bool enemy_is_vulnerable(const Solver *solver) {
    const Army *army = &solver->start->armies[solver->enemy];
    return bits_count(army->alive & army->troops) == 1 ||
           (bits_count(army->alive & army->relays) <= 1 &&
            rules_have(solver->start->rules, RULE_COLLAPSE_LOSES));
}

/* Plays the rest of a plan that has led to `position`, and keeps the plan if that wins. */
static void note_if_winning(Solver *solver, const Position *position, Plan plan) {
    Position after;
    position_copy(&after, position);
    for (int index = position->turn.move_count; index < plan.count; index++)
        make_action(&after, action_move(plan.moves[index].from, plan.moves[index].to));
    if (after.turn.side == solver->side)
        make_action(&after, plan.target == NO_SQUARE ? action_plain(ACTION_PASS)
                                                     : action_attack(plan.target));
    if (outcome_is_win(after.outcome) && after.outcome.winner == solver->side &&
        !solver->tactics->wins) {
        solver->tactics->wins = true;
        solver->tactics->win = without_earlier_moves(solver, plan);
    }
}

/* The targets that are still worth a search. */
static UnitSet open_targets(const Solver *solver, const Position *position) {
    const Army *army = &position->armies[solver->enemy];
    UnitSet killed = solver->tactics->killed;
    UnitSet open = solver->query.targets & army->alive & ~killed;
    if (solver->query.aim == AIM_ANY_KILL && killed)
        return 0;
    if (solver->query.aim == AIM_BEST_KILL && killed)
        FOR_EACH_BIT (unit, open)
            if (army->kind[solver_best_prize(army, killed | bit(unit))] ==
                army->kind[solver_best_prize(army, killed)])
                open &= ~bit(unit);
    /* A kill that is known may win after these cuts, though it did not before. */
    if (enemy_is_vulnerable(solver) && !solver->tactics->wins) {
        UnitSet relays = army->alive & army->relays;
        open |= killed & (relays ? relays : army->online);
    }
    return open;
}

/* One kill of a unit may win where another does not, as that opens a line to the survivors. */
static void seek_winning_kill(Solver *solver, const Position *position, int target, int effort) {
    const Army *army = &position->armies[solver->enemy];
    UnitSet survivors = army->alive & army->relays;
    for (int index = 0; index < army->arsenal_count; index++)
        survivors |= position_arsenal(position, solver->enemy, index)->lights;
    Plan plan;
    if (solver->tactics->wins || survivors & ~bit(target) ||
        capture_search(solver->start, position, target, effort, GOAL_WIN, &plan) != CAPTURE_KILLS)
        return;
    solver->tactics->wins = true;
    solver->tactics->win = without_earlier_moves(solver, plan);
}

static void find_captures(Solver *solver, const Position *position, UnitSet targets) {
    Tactics *tactics = solver->tactics;
    const Army *enemy = &position->armies[solver->enemy];
    const Army *army = &position->armies[solver->side];
    int effort = position == solver->start ? solver->query.effort : solver->query.effort / 4 + 4;
    for (targets &= open_targets(solver, position); targets;) {
        int target = solver_best_prize(enemy, targets);
        targets &= ~bit(target);
        if (!(army_within(army, enemy->row[target], enemy->column[target], LONGEST_APPROACH) &
              ~army->relays))
            continue;
        Plan plan;
        bool pushes =
            solver->query.aim == AIM_ALL && !bits_have(tactics->pushed | tactics->killed, target);
        CaptureResult result = capture_search(solver->start, position, target, effort,
                                              pushes ? GOAL_PUSH : GOAL_KILL, &plan);
        if (result == CAPTURE_KILLS) {
            tactics->killed |= bit(target);
            tactics->pushed &= ~bit(target);
            tactics->attacks[target] = without_earlier_moves(solver, plan);
            if (enemy_is_vulnerable(solver)) {
                note_if_winning(solver, solver->start, plan);
                seek_winning_kill(solver, position, target, effort);
            }
            targets &= open_targets(solver, position);
        } else if (result == CAPTURE_PUSHES && pushes) {
            tactics->pushed |= bit(target);
            tactics->attacks[target] = without_earlier_moves(solver, plan);
        }
    }
}

static void note_raids(Solver *solver, const Position *position, Square arsenal) {
    const Army *army = &position->armies[solver->side];
    FOR_EACH_BIT (unit, line_cuts_reachers(position, solver->side,
                                           movegen_ready(position) & army->troops, arsenal)) {
        Plan plan = capture_moves_so_far(position, NO_SQUARE);
        plan.moves[plan.count++] = (Move){army_square(army, unit), arsenal};
        note_if_winning(solver, position, plan);
        if (!solver->tactics->raids)
            solver->tactics->raid = without_earlier_moves(solver, plan);
        solver->tactics->raids = true;
        int index = position_arsenal_at(solver->start, solver->enemy, arsenal);
        if (!bits_have(solver->tactics->raided, index))
            solver->tactics->raid_on[index] = without_earlier_moves(solver, plan);
        solver->tactics->raided |= bit(index);
    }
}

/* Raids by units that are ready, or that one move reconnects. */
static void find_raids(Solver *solver, const Position *position) {
    const Army *army = &position->armies[solver->side];
    for (int index = 0; index < position->armies[solver->enemy].arsenal_count; index++) {
        const Source *arsenal = position_arsenal(position, solver->enemy, index);
        UnitSet near =
            army_within(army, arsenal->row, arsenal->column, 2) & army->troops & ~position->moved;
        if (!near || position->turn.attack_spent || bitboard_has(&position->units, arsenal->square))
            continue;
        note_raids(solver, position, arsenal->square);
        Link links[MAX_LINKS];
        int tried = 0;
        UnitSet offline = near & ~army_active(army);
        for (int link = offline ? reconnect_find(position, offline, false, links, &tried) : 0;
             link-- > 0;) {
            Position after;
            position_copy(&after, position);
            make_move(&after, links[link].unit, links[link].to);
            if (!after.turn.attack_spent)
                note_raids(solver, &after, arsenal->square);
        }
    }
}

/* The enemy units whose defense is the less for these having gone offline. */
static UnitSet weakened_by(const Army *army, UnitSet lost) {
    UnitSet weakened = 0;
    FOR_EACH_BIT (unit, lost)
        weakened |= army_in_line(army, army->row[unit], army->column[unit], SUPPORT_RANGE);
    return weakened;
}

static void exploit_cut(Solver *solver, const Position *position, UnitSet lost) {
    const Army *army = &position->armies[solver->enemy];
    Plan plan = capture_moves_so_far(position, NO_SQUARE);
    int cut_off = bits_count(solver->start->armies[solver->enemy].online & ~army->online);
    if (cut_off > solver->tactics->cut_off) {
        solver->tactics->cut_off = cut_off;
        solver->tactics->cut = without_earlier_moves(solver, plan);
    }
    if (!army_active(army))
        note_if_winning(solver, position, plan);
    find_captures(solver, position,
                  weakened_by(army, lost) | (enemy_is_vulnerable(solver) ? army_active(army) : 0));
}

/* For each source, the directions of the lines that have been tried. */
typedef struct {
    uint8_t directions[MAX_SOURCES];
} TriedLines;

static void cut_lines(Solver *solver, const Position *position, TriedLines tried);

static bool is_done(const Solver *solver) {
    return (solver->tactics->wins && solver->query.aim != AIM_ALL) ||
           (solver->tactics->killed && solver->query.aim == AIM_ANY_KILL);
}

/* Tries each way onto one line, within a share of the cuts that are left. */
static void cut_line(Solver *solver, const Position *position, const WeakLine *line,
                     const TriedLines *tried, int reserve) {
    UnitSet cutters =
        capture_able_units(solver->start, position) & position->armies[solver->side].troops;
    Square source = position->sources[line->source][solver->enemy].square;
    for (int distance = line->first; distance < line->last; distance++) {
        Square square = (Square)(source + distance * direction_step(line->direction));
        if (bitboard_has(&position->units, square))
            continue;
        FOR_EACH_BIT (unit, line_cuts_reachers(position, solver->side, cutters, square)) {
            if (solver->cuts_left <= reserve || is_done(solver))
                return;
            solver->cuts_left--;
            Position after;
            Move move = {army_square(&position->armies[solver->side], unit), square};
            if (!make_turn_extend(solver->start, position, move, &after) ||
                after.turn.side != solver->side)
                continue;
            UnitSet lost =
                position->armies[solver->enemy].online & ~after.armies[solver->enemy].online;
            if (lost)
                exploit_cut(solver, &after, lost);
            if (enemy_is_vulnerable(solver))
                find_raids(solver, &after);
            /* The ways that are yet to come get half of what is left. */
            int kept = reserve + (solver->cuts_left - reserve) / 2;
            solver->cuts_left -= kept;
            cut_lines(solver, &after, *tried);
            solver->cuts_left += kept;
        }
    }
}

/* A line that has been tried is left out from then on, so that each set of lines comes up once. */
static void cut_lines(Solver *solver, const Position *position, TriedLines tried) {
    UnitSet cutters =
        capture_able_units(solver->start, position) & position->armies[solver->side].troops;
    if (!cutters || solver->cuts_left <= 0 || is_done(solver))
        return;
    LineCuts cuts;
    line_cuts_find(position, solver->enemy, cutters, &cuts);
    for (int index = 0; index < cuts.line_count; index++) {
        int later = cuts.line_count - 1 - index;
        const WeakLine *line = &cuts.lines[index];
        if (!bits_have(tried.directions[line->source], line->direction))
            cut_line(solver, position, line, &tried, solver->cuts_left * later / (later + 1));
        tried.directions[line->source] |= (uint8_t)bit(line->direction);
    }
}

/* Cuts that are made by units that have to be reconnected first. */
static void link_and_cut(Solver *solver, const Position *position) {
    const Army *army = &position->armies[solver->side];
    Link links[MAX_LINKS];
    int tried = 0;
    UnitSet offline = army->alive & ~army_active(army);
    int count = offline ? reconnect_find(position, offline, false, links, &tried) : 0;
    for (int index = 0; index < count; index++) {
        Position after;
        position_copy(&after, position);
        make_move(&after, links[index].unit, links[index].to);
        solver->cuts_left = solver->query.effort / count;
        cut_lines(solver, &after, (TriedLines){{0}});
    }
}

static void solve(Solver *solver, const Position *position) {
    if (!army_active(&position->armies[solver->enemy]))
        note_if_winning(solver, position, capture_moves_so_far(position, NO_SQUARE));
    find_raids(solver, position);
    find_captures(solver, position, ~(UnitSet)0);
    solver->cuts_left = solver->query.effort;
    cut_lines(solver, position, (TriedLines){{0}});
    if (solver->query.effort >= EFFORT_NORMAL)
        link_and_cut(solver, position);
}

void solver_solve(const Position *position, SolverQuery query, Tactics *tactics) {
    Side side = position->turn.side;
    Solver solver = {position, side, side_other(side), query, 0, tactics};
    tactics->wins = tactics->raids = false;
    tactics->killed = tactics->pushed = tactics->raided = 0;
    tactics->cut_off = 0;
    Square from = position->turn.must_retreat;
    if (from == NO_SQUARE) {
        solve(&solver, position);
        return;
    }
    int unit = army_unit_at(&position->armies[side], from);
    Window exits = movegen_destinations(position, side, unit);
    solver.query.effort = query.effort / 4 + 4;
    FOR_EACH_BIT (cell, exits) {
        Position after;
        position_copy(&after, position);
        make_move(&after, unit, window_square(from, cell));
        Plan retreat = {{{from, window_square(from, cell)}}, NO_SQUARE, 1};
        if (after.turn.side != side) {
            note_if_winning(&solver, position, retreat);
            continue;
        }
        UnitSet lost = position->armies[solver.enemy].online & ~after.armies[solver.enemy].online;
        if (lost)
            exploit_cut(&solver, &after, lost);
        solve(&solver, &after);
    }
}
