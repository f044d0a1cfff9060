#include "search/tactics/capture_search.h"

#include "search/base/params.h"
#include "search/tactics/approaches.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/partial_turn.h"
#include "search/tactics/reconnect.h"
#include "src/base/random.h"
#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

/* Trying a move for a link costs a fraction of a node. */
enum { LINKS_PER_NODE = 6 };

typedef struct {
    const Position *start;
    Side side;
    int victim;
    const Target *target;
    int effort;
    int *budget;
    CaptureGoal goal;
    bool thorough;
    bool lacks_links; /* offline units might have made a kill */
    CaptureResult result;
    Plan *plan;
    Random random;
} CaptureSearch;

typedef struct {
    Star cells[MAX_UNITS];
} Excluded;

static bool search_node(CaptureSearch *search, const Position *position, const Excluded *inherited);

/* Where the target could retreat to. */
static Window exits_of(const CaptureSearch *search, const Position *position) {
    Side defender = side_other(search->side);
    bool may_move = bits_have(army_active(&position->armies[defender]), search->victim) ||
                    rules_have(position->rules, RULE_OFFLINE_RETREATS);
    return may_move ? movegen_destinations(position, defender, search->victim) : 0;
}

static bool search_move(CaptureSearch *search, const Position *position, int unit, Square to,
                        const Excluded *excluded) {
    Position after;
    Move move = {army_square(&position->armies[search->side], unit), to};
    if (--*search->budget < 0 || !make_turn_extend(search->start, position, move, &after) ||
        after.turn.side != search->side || after.turn.attack_spent)
        return false;
    /* Most of the effort is kept for the siblings, or one bad first move would use it all up. */
    int kept = int_max(search->effort - EFFORT_FOR_ONE_LINE, 0) * 2 / 3;
    search->effort -= kept;
    bool kills = search_node(search, &after, excluded);
    search->effort += kept;
    return kills;
}

/* Good moves stay near the front, so that a kill is still found soon. */
static void shuffle(Approaches *found, Random *random) {
    for (int index = 0; index + 1 < found->count; index++) {
        int other = index + random_below(random, int_min(found->count - index, FARTHEST_SWAP));
        Approach approach = found->approaches[index];
        found->approaches[index] = found->approaches[other];
        found->approaches[other] = approach;
    }
}

/* A move that was tried is excluded from its later siblings, which would only reorder it. */
static bool try_approaches(CaptureSearch *search, const Position *position, const Approaches *found,
                           Excluded *excluded) {
    for (int index = 0; index < found->count && search->effort > 0; index++) {
        Approach approach = found->approaches[index];
        if (search_move(search, position, approach.unit,
                        star_square(search->target->square, approach.cell), excluded))
            return true;
        excluded->cells[approach.unit] |= bit(approach.cell);
    }
    return false;
}

static bool try_links(CaptureSearch *search, const Position *position, UnitSet offline,
                      const Excluded *excluded) {
    Link links[MAX_LINKS];
    int before = *search->budget;
    bool preparing = search->thorough && partial_moves_left(position) > 1;
    int count = reconnect_find(position, offline, preparing, links, search->budget);
    search->effort -= (before - *search->budget) / LINKS_PER_NODE;
    for (int index = 0; index < (search->thorough ? count : int_min(count, 2)); index++)
        if (search_move(search, position, links[index].unit, links[index].to, excluded))
            return true;
    return false;
}

static bool try_making_way(CaptureSearch *search, const Position *position, UnitSet in_the_way,
                           const Excluded *excluded) {
    FOR_EACH_BIT (unit, in_the_way) {
        Square from = army_square(&position->armies[search->side], unit);
        FOR_EACH_BIT (cell, movegen_destinations(position, search->side, unit))
            if (search->effort > 0 &&
                search_move(search, position, unit, window_square(from, cell), excluded))
                return true;
    }
    return false;
}

static bool try_closing_exit(CaptureSearch *search, const Position *position, Window exits,
                             const Excluded *excluded) {
    Window adjacent = exits & WINDOW_NEIGHBOURS;
    Square exit = window_square(search->target->square, bits_first(adjacent ? adjacent : exits));
    FOR_EACH_BIT (unit, line_cuts_reachers(position, search->side, movegen_ready(position), exit))
        if (search_move(search, position, unit, exit, excluded))
            return true;
    return false;
}

/* Whether each exit has a unit near enough to step onto it. */
static bool can_close(const CaptureSearch *search, const Position *position, Window exits) {
    const Army *army = &position->armies[search->side];
    FOR_EACH_BIT (cell, exits)
        if (!(army_steps_to(army, window_square(search->target->square, cell)) & ~position->moved))
            return false;
    return true;
}

static bool attack_wins(const CaptureSearch *search, const Position *position) {
    Position after;
    position_copy(&after, position);
    make_end_turn(&after, search->victim);
    return outcome_is_win(after.outcome) && after.outcome.winner == search->side;
}

/* Records what an attack now would do, and returns whether it kills. */
static bool note_attack(CaptureSearch *search, const Position *position, int margin, Window exits) {
    CaptureResult result = margin < RETREAT_MARGIN              ? CAPTURE_FAILS
                           : margin >= CAPTURE_MARGIN || !exits ? CAPTURE_KILLS
                                                                : CAPTURE_PUSHES;
    if (search->goal == GOAL_WIN && (result != CAPTURE_KILLS || !attack_wins(search, position)))
        return false;
    if (result > search->result) {
        search->result = result;
        *search->plan =
            partial_plan(search->start, position, ending_attack(search->target->square));
    }
    return result == CAPTURE_KILLS;
}

static bool search_node(CaptureSearch *search, const Position *position,
                        const Excluded *inherited) {
    int moves = partial_moves_left(position);
    Window exits = exits_of(search, position);
    if (!moves)
        return note_attack(search, position,
                           combat_margin(position, side_other(search->side), search->victim),
                           exits);

    bool trapping =
        bits_count(exits & WINDOW_NEIGHBOURS) <= (search->thorough ? moves : moves / 2) &&
        (search->thorough || can_close(search, position, exits & WINDOW_NEIGHBOURS));
    bool push_suffices = trapping || (search->goal == GOAL_PUSH && search->result == CAPTURE_FAILS);
    int wanted = push_suffices ? RETREAT_MARGIN : CAPTURE_MARGIN;
    Approaches found;
    approaches_find(position, search->target, partial_able_units(search->start, position),
                    inherited->cells, wanted, trapping && search->thorough, &found);
    *search->budget -=
        LINKS_PER_NODE / 2 + found.count / 3 + bits_count(position->armies[search->side].alive) / 4;
    search->lacks_links |= found.offline && found.bound >= wanted;
    if (note_attack(search, position, found.margin, exits))
        return true;
    if (found.bound < wanted || --search->effort < 0 || *search->budget <= 0)
        return false;

    if (search->random.state)
        shuffle(&found, &search->random);
    Excluded excluded = *inherited;
    bool link_first = found.offline && (found.online_margin >= wanted || !found.count);
    return (trapping && found.margin == RETREAT_MARGIN &&
            try_closing_exit(search, position, exits, &excluded)) ||
           (link_first && try_links(search, position, found.offline, &excluded)) ||
           try_approaches(search, position, &found, &excluded) ||
           (!link_first && found.offline & ~position->moved &&
            try_links(search, position, found.offline & ~position->moved, &excluded)) ||
           (moves > 1 && try_making_way(search, position, found.in_the_way, &excluded));
}

CaptureResult capture_search(const Position *start, const Position *position, CaptureQuery query,
                             int *budget, Plan *plan) {
    Target target;
    target_init(&target, position, query.target);
    CaptureSearch search = {.start = start,
                            .side = position->turn.side,
                            .victim = query.target,
                            .target = &target,
                            .effort = int_min(query.effort, EFFORT_FOR_EVERY_LINK),
                            .goal = query.goal,
                            .plan = plan,
                            .random = {query.seed}};
    search.budget = budget;
    if (position->turn.attack_spent || search_node(&search, position, &(Excluded){{0}}))
        return search.result;
    /* The rare ways come second, as there are so many of them to try. A win is always worth it. */
    bool may_win = query.goal == GOAL_WIN && search.lacks_links;
    if (query.effort < EFFORT_FOR_EVERY_LINK && !may_win)
        return search.result;
    search.effort = int_max(query.effort, EFFORT_FOR_EVERY_LINK);
    search.thorough = true;
    search_node(&search, position, &(Excluded){{0}});
    return search.result;
}
