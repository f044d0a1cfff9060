#include "search/tactics/solver.h"

#include "search/tactics/capture_search.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/partial_turn.h"
#include "search/tactics/reconnect.h"
#include "search/tactics/wins.h"
#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

enum { SUPPORT_RANGE = 3, COST_OF_LISTING_CUTS = 4 };

typedef struct {
    const Position *start;
    Side side, enemy;
    SolverQuery query;
    int budget;    /* how many more moves of any kind may be tried */
    int cuts_left; /* how many more cutting moves may be tried */
    Tactics *tactics;
} Solver;

int solver_best_victim(const Army *army, UnitSet units) {
    UnitSet infantry = lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(INFANTRY)));
    UnitSet by_worth[] = {army->relays, ~(infantry | army->cavalry), army->cavalry};
    for (size_t rank = 0; rank < sizeof by_worth / sizeof *by_worth; rank++)
        if (units & by_worth[rank])
            return bits_first(units & by_worth[rank]);
    return bits_first(units);
}

/* wins_find leaves out rare ways, which a kill or a raid may come upon. */
static void note_if_winning(Solver *solver, Plan plan) {
    const Army *army = &solver->start->armies[solver->enemy];
    if (solver->tactics->wins ||
        (bits_count(army->alive & army->relays) > 1 && army->arsenal_count > 1))
        return;
    Position after;
    make_turn(solver->start, &plan, &after);
    solver->tactics->wins = outcome_is_win(after.outcome) && after.outcome.winner == solver->side;
    solver->tactics->win = plan;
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
            if (army->kind[solver_best_victim(army, killed | bit(unit))] ==
                army->kind[solver_best_victim(army, killed)])
                open &= ~bit(unit);
    return open;
}

static void find_captures(Solver *solver, const Position *position, UnitSet targets) {
    Tactics *tactics = solver->tactics;
    const Army *enemy = &position->armies[solver->enemy];
    const Army *army = &position->armies[solver->side];
    int effort = position == solver->start ? solver->query.effort : solver->query.effort / 4 + 4;
    for (targets &= open_targets(solver, position); targets;) {
        int target = solver_best_victim(enemy, targets);
        targets &= ~bit(target);
        if (solver->budget <= 0 ||
            !capture_units_near(army, enemy->row[target], enemy->column[target]))
            continue;
        Plan plan;
        bool pushes =
            solver->query.aim == AIM_ALL && !bits_have(tactics->pushed | tactics->killed, target);
        CaptureQuery query = {target, effort, pushes ? GOAL_PUSH : GOAL_KILL, solver->query.seed};
        CaptureResult result =
            capture_search(solver->start, position, query, &solver->budget, &plan);
        if (result == CAPTURE_KILLS) {
            tactics->killed |= bit(target);
            tactics->pushed &= ~bit(target);
            tactics->attacks[target] = plan;
            note_if_winning(solver, plan);
            targets &= open_targets(solver, position);
        } else if (result == CAPTURE_PUSHES && pushes) {
            tactics->pushed |= bit(target);
            tactics->attacks[target] = plan;
        }
    }
}

static bool note_raid(Solver *solver, const Position *position, int index) {
    const Army *army = &position->armies[solver->side];
    Square arsenal = position_arsenal(solver->start, solver->enemy, index)->square;
    UnitSet raiders =
        line_cuts_reachers(position, solver->side, movegen_ready(position) & army->troops, arsenal);
    if (!raiders || position->turn.attack_spent)
        return false;
    Tactics *tactics = solver->tactics;
    Move move = {army_square(army, bits_first(raiders)), arsenal};
    tactics->raid_on[index] = partial_plan(solver->start, position, ending_raid(move));
    if (!tactics->raids)
        tactics->raid = tactics->raid_on[index];
    tactics->raids = true;
    tactics->raided |= bit(index);
    note_if_winning(solver, tactics->raid_on[index]);
    return true;
}

/* Looks for a raid by a unit that is ready, or that up to `most_links` moves reconnect. */
static bool find_raid(Solver *solver, const Position *position, int index, int most_links) {
    const Army *army = &position->armies[solver->side];
    const Source *arsenal = position_arsenal(solver->start, solver->enemy, index);
    UnitSet near = army_steps_to(army, arsenal->square) & army->troops & ~position->moved;
    if (!near || position->turn.attack_spent || bitboard_has(&position->units, arsenal->square))
        return false;
    if (note_raid(solver, position, index))
        return true;
    most_links = int_min(most_links, partial_moves_left(position) - 1);
    if (most_links <= 0 || !(near & ~army->online) || solver->budget <= 0)
        return false;
    Link links[MAX_LINKS];
    int count =
        reconnect_find(position, near & ~army->online, most_links > 1, links, &solver->budget);
    for (const Link *link = links; link < links + count; link++) {
        Position after;
        position_copy(&after, position);
        make_move(&after, link->unit, link->to);
        if (find_raid(solver, &after, index, most_links - 1))
            return true;
    }
    return false;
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
    Plan plan = partial_plan(solver->start, position, plan_empty());
    int cut_off = bits_count(solver->start->armies[solver->enemy].online & ~army->online);
    if (cut_off > solver->tactics->cut_off) {
        solver->tactics->cut_off = cut_off;
        solver->tactics->cut = plan;
    }
    find_captures(solver, position, weakened_by(army, lost));
}

/* For each source, the directions of the lines that have been tried. */
typedef struct {
    uint8_t directions[MAX_SOURCES];
} TriedLines;

static void cut_lines(Solver *solver, const Position *position, TriedLines tried);

static bool is_done(const Solver *solver) {
    return solver->budget <= 0 || (solver->tactics->wins && solver->query.aim != AIM_ALL) ||
           (solver->tactics->killed && solver->query.aim == AIM_ANY_KILL);
}

/* Tries each way onto one line, within a share of the cuts that are left. */
static void cut_line(Solver *solver, const Position *position, const WeakLine *line,
                     const TriedLines *tried, int reserve) {
    UnitSet cutters =
        partial_able_units(solver->start, position) & position->armies[solver->side].troops;
    Square source = position->sources[line->source][solver->enemy].square;
    int length = line->last - line->first;
    int shift = (int)(solver->query.seed >> 48);
    for (int step = 0; step < length; step++) {
        int distance = line->first + (step + shift) % length;
        Square square = (Square)(source + distance * direction_step(line->direction));
        if (bitboard_has(&position->units, square))
            continue;
        FOR_EACH_BIT (unit, line_cuts_reachers(position, solver->side, cutters, square)) {
            if (solver->cuts_left <= reserve || is_done(solver))
                return;
            solver->cuts_left--;
            solver->budget--;
            Position after;
            Move move = {army_square(&position->armies[solver->side], unit), square};
            if (!make_turn_extend(solver->start, position, move, &after) ||
                after.turn.side != solver->side)
                continue;
            UnitSet lost =
                position->armies[solver->enemy].online & ~after.armies[solver->enemy].online;
            if (lost)
                exploit_cut(solver, &after, lost);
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
        partial_able_units(solver->start, position) & position->armies[solver->side].troops;
    if (!cutters || solver->cuts_left <= 0 || is_done(solver))
        return;
    LineCuts cuts;
    solver->budget -= COST_OF_LISTING_CUTS;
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
    UnitSet offline = army->alive & ~army_active(army);
    int count = offline ? reconnect_find(position, offline, false, links, &solver->budget) : 0;
    for (int index = 0; index < count && !is_done(solver); index++) {
        Position after;
        position_copy(&after, position);
        make_move(&after, links[index].unit, links[index].to);
        solver->cuts_left = solver->query.effort / count;
        cut_lines(solver, &after, (TriedLines){{0}});
    }
}

static void solve(Solver *solver, const Position *position) {
    int most_links = solver->query.effort >= EFFORT_HIGH     ? 3
                     : solver->query.effort >= EFFORT_NORMAL ? 2
                                                             : 1;
    FOR_EACH_BIT (index, (bit(position->armies[solver->enemy].arsenal_count) - 1) &
                             ~solver->tactics->raided)
        find_raid(solver, position, index, most_links);
    find_captures(solver, position, ~(UnitSet)0);
    if (solver->query.aim != AIM_ALL && !open_targets(solver, position))
        return;
    solver->cuts_left = solver->query.effort;
    cut_lines(solver, position, (TriedLines){{0}});
    if (solver->query.effort >= EFFORT_NORMAL && !is_done(solver))
        link_and_cut(solver, position);
}

/* Each square of retreat gets an equal share of the budget that is left. */
static void solve_retreats(Solver *solver) {
    const Position *position = solver->start;
    Square from = position->turn.must_retreat;
    int unit = army_unit_at(&position->armies[solver->side], from);
    Window exits = movegen_destinations(position, solver->side, unit);
    solver->query.effort = solver->query.effort / 4 + 4;
    FOR_EACH_BIT (cell, exits) {
        Move move = {from, window_square(from, cell)};
        Position after;
        position_copy(&after, position);
        make_move(&after, unit, move.to);
        int arsenal = position_arsenal_at(position, solver->enemy, move.to);
        if (arsenal >= 0)
            note_raid(solver, position, arsenal);
        if (after.turn.side != solver->side || after.turn.attack_spent)
            continue;
        int kept = solver->budget - solver->budget / bits_count(exits >> cell);
        solver->budget -= kept;
        UnitSet lost = position->armies[solver->enemy].online & ~after.armies[solver->enemy].online;
        if (lost)
            exploit_cut(solver, &after, lost);
        solve(solver, &after);
        solver->budget += kept;
    }
}

void solver_solve(const Position *position, SolverQuery query, Tactics *tactics) {
    Side side = position->turn.side;
    int budget = BUDGET_PER_EFFORT * query.effort;
    int for_wins = budget / 4;
    budget -= for_wins;
    tactics->raids = false;
    tactics->killed = tactics->pushed = tactics->raided = 0;
    tactics->cut_off = 0;
    tactics->wins = wins_find(position, query.effort, &for_wins, &tactics->win);
    Solver solver = {position, side, side_other(side), query, budget + for_wins, 0, tactics};
    if (!is_done(&solver) && position->turn.must_retreat == NO_SQUARE)
        solve(&solver, position);
    else if (!is_done(&solver))
        solve_retreats(&solver);
    tactics->cost = BUDGET_PER_EFFORT * query.effort - solver.budget;
}
