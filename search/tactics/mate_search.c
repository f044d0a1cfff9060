/* An AND/OR search: attack() needs one turn that wins, and defend() one that holds. It cannot share
 * the main search's turns, which the net makes: a mating turn often looks bad, and a score by the
 * net costs as much as a hundred of the moves that are tried here. */
#include "search/tactics/mate_search.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/mate_turns.h"
#include "search/tactics/parries.h"
#include "search/tactics/solver.h"
#include "search/tactics/wins.h"
#include "src/game/army.h"

enum {
    PLIES = 2 * MAX_MATE_TURNS + 1,
    KILLERS = 3,
    MAX_SEEDS = 12,
    MAX_TRIED = 128,
    MOST_PARRIES = 8
};

typedef struct {
    MateContext context;
    MateQuery query;
    int kept;                     /* effort that is held back from the budget for now */
    int reported;                 /* effort that `query.spend` has been told of */
    Plan killers[PLIES][KILLERS]; /* the turns that lately won or held, the latest first */
    int killer_count[PLIES];
} MateSearch;

/* The turns that one position has had tried, and the seeds of more. */
typedef struct {
    const Position *position;
    int ply;
    int turns; /* that the attacker has left, this one included if it is the mover */
    int seed_count, tried_count;
    Plan seeds[MAX_SEEDS];
    uint64_t tried[MAX_TRIED];
} Node;

typedef struct {
    Node node;
    Plan *defenses;
    int found, most;
    bool holds_by_passing;
    MateResult longest; /* of the attacker's wins, each after the defense that begins its line */
} Defense;

static MateResult attack(MateSearch *search, const Position *position, int ply, int turns);

static void note_killer(MateSearch *search, int ply, Plan plan) {
    Plan *killers = search->killers[ply];
    int slot = 0;
    while (slot < search->killer_count[ply] && plan_key(&killers[slot]) != plan_key(&plan))
        slot++;
    slot = int_min(slot, KILLERS - 1);
    search->killer_count[ply] = int_max(search->killer_count[ply], slot + 1);
    memmove(killers + 1, killers, (size_t)slot * sizeof *killers);
    killers[0] = plan;
}

static void node_init(Node *node, const Position *position, int ply, int turns) {
    node->position = position;
    node->ply = ply;
    node->turns = turns;
    node->seed_count = node->tried_count = 0;
}

static bool is_inner(const MateSearch *search, const Node *node) {
    return node->ply > 1 && !search->query.thorough;
}

static void report_effort(MateSearch *search) {
    const MateQuery *query = &search->query;
    int used = query->effort - search->context.budget - search->kept;
    bool goes_on = !query->spend || query->spend(query->context, used - search->reported);
    search->reported = used;
    if (!goes_on) {
        search->query.effort = used;
        search->context.budget = search->kept = 0;
    }
}

/* Plays a turn as far as it is legal, unless the node has had it before. */
static bool play_new(MateSearch *search, Node *node, Plan *plan, Position *after) {
    make_turn(node->position, plan, after);
    search->context.budget -= plan->count + 1;
    report_effort(search);
    uint64_t key = plan_key(plan);
    for (int index = 0; index < node->tried_count && index < MAX_TRIED; index++)
        if (node->tried[index] == key)
            return false;
    node->tried[node->tried_count++ % MAX_TRIED] = key;
    return true;
}

/* The seeds are the solver's kills, pushes, raids and cut, and the empty turn, the best first. */
static void find_seeds(MateSearch *search, Node *node, const MateGoal *goal, Tactics *tactics) {
    int effort = is_inner(search, node) ? EFFORT_LOW : EFFORT_NORMAL;
    solver_solve(node->position, (SolverQuery){~(UnitSet)0, effort, AIM_ALL, 0}, tactics);
    search->context.budget -= tactics->cost;
    Plan plans[MAX_UNITS + MAX_ARSENALS + 1];
    int scores[MAX_UNITS + MAX_ARSENALS + 1];
    int count = 0;
    FOR_EACH_BIT (unit, tactics->killed | tactics->pushed)
        plans[count++] = tactics->attacks[unit];
    FOR_EACH_BIT (index, tactics->raided)
        plans[count++] = tactics->raid_on[index];
    if (tactics->cut_off)
        plans[count++] = tactics->cut;
    for (int index = 0; index < count; index++)
        scores[index] = mate_turns_score(&search->context, node->position, plans[index], goal) -
                        COST_OF_A_SEED_MOVE * plans[index].count;
    node->seeds[node->seed_count++] = plan_empty();
    for (; count && node->seed_count < MAX_SEEDS; count--) {
        int best = 0;
        for (int index = 1; index < count; index++)
            best = scores[index] > scores[best] ? index : best;
        node->seeds[node->seed_count++] = plans[best];
        plans[best] = plans[count - 1];
        scores[best] = scores[count - 1];
    }
}

/* The style of a node's nth new turn. The first ones are plain, and the later ones vary more. */
static MateStyle style_for(MateSearch *search, const Node *node, MateGoal goal, int nth) {
    Random *random = &search->context.random;
    MateStyle style = {.goal = goal};
    if (goal.routes == (ROUTE_ARSENALS | ROUTE_HUNT))
        style.goal.routes = 1 + (uint32_t)nth % 3; /* by turns the arsenals, the hunt, and both */
    if (nth) {
        /* From little hope that an offline unit can be reconnected, to a slight preference. */
        style.goal.offline_share = 3 + random_below(random, FULL_SHARE - 1);
        style.noise = random_below(random, int_min(NOISE_PER_TURN * nth, MOST_NOISE));
    }
    int replies = search->killer_count[node->ply + 1];
    /* The latest reply in half the cases, and otherwise any. */
    if (nth && replies && random_below(random, REPLY_ODDS))
        style.reply =
            &search
                 ->killers[node->ply + 1][random_below(random, 2) * random_below(random, replies)];
    return style;
}

static MateResult line_after(Plan plan, MateResult rest) {
    memmove(rest.line + 1, rest.line, (size_t)rest.length * sizeof *rest.line);
    rest.line[0] = plan;
    rest.length++;
    return rest;
}

static bool is_settled(const MateSearch *search, const Defense *defense) {
    return defense->found == defense->most || search->context.budget <= 0;
}

static void note_defense(MateSearch *search, Defense *defense, Plan plan) {
    defense->defenses[defense->found++] = plan;
    if (plan.count)
        note_killer(search, defense->node.ply, plan);
}

static void try_defense(MateSearch *search, Defense *defense, Plan plan) {
    Node *node = &defense->node;
    Position after;
    if (is_settled(search, defense) || !play_new(search, node, &plan, &after))
        return;
    MateResult result = {0};
    if (!outcome_is_over(after.outcome))
        result = attack(search, &after, node->ply + 1, node->turns);
    else if (outcome_is_win(after.outcome) && after.outcome.winner != node->position->turn.side)
        return;
    if (!result.turns && search->context.budget > 0)
        note_defense(search, defense, plan);
    else if (result.turns >= defense->longest.turns)
        defense->longest = line_after(plan, result);
}

static void try_parries(MateSearch *search, Defense *defense) {
    Node *node = &defense->node;
    Plan parries[MOST_PARRIES];
    MateResult lost = {.turns = 1, .length = 2};
    bool last = node->turns == 1;
    ParryQuery query = {node->seeds, node->seed_count,
                        is_inner(search, node) || !last ? INNER_PARRY_WIDTH : PARRY_WIDTH,
                        last ? int_min(defense->most - defense->found, MOST_PARRIES)
                             : MOST_PARRIES};
    int count = parries_find(node->position, query, &search->context.budget, parries, &lost.line[0],
                             &lost.line[1]);
    if (!count && defense->longest.turns <= 1)
        defense->longest = lost;
    for (int index = 0; index < count; index++) {
        try_defense(search, defense, parries[index]);
        if (!last && parries[index].count && node->seed_count < MAX_SEEDS)
            node->seeds[node->seed_count++] = parries[index];
    }
}

/* First each seed is grown plainly. Of the turns after those, one in four starts from a seed again,
 * and two in three do without the best moves of the earlier ones, so that a unit that is hunted
 * tries each of its squares. */
static void try_grown_defenses(MateSearch *search, Defense *defense, MateGoal goal, int count) {
    Node *node = &defense->node;
    const Army *army = &node->position->armies[node->position->turn.side];
    Window taboo[MAX_UNITS] = {0};
    for (int nth = 0; nth < count + node->seed_count - 1 && !is_settled(search, defense); nth++) {
        MateStyle style = style_for(search, node, goal, nth < node->seed_count ? 0 : nth);
        style.goal.routes = nth < node->seed_count ? goal.routes : style.goal.routes;
        style.taboo = nth >= node->seed_count && nth % 3 ? taboo : NULL;
        Plan seed = node->seeds[nth < node->seed_count ? nth
                                : nth % 4              ? 0
                                                       : nth / 4 % node->seed_count];
        Plan plan = mate_turns_grow(&search->context, node->position, seed, &style);
        if (!seed.count && plan.count)
            taboo[army_unit_at(army, plan.moves[0].from)] |=
                bit(window_cell_of(plan.moves[0].from, plan.moves[0].to));
        try_defense(search, defense, plan);
    }
}

/* The defender may be faster at the attacker's own arsenals or relays. */
static void try_counterattacks(MateSearch *search, Defense *defense) {
    Node *node = &defense->node;
    Side side = node->position->turn.side;
    uint32_t routes = node->turns > 1 ? mate_routes(node->position, side, node->turns) : 0;
    MateGoal goal = {side, routes, FULL_SHARE / 2, node->turns - 1, node->turns - 1};
    for (int nth = 0; routes && nth < COUNTERATTACKS && !is_settled(search, defense); nth++) {
        MateStyle style = style_for(search, node, goal, nth);
        style.reply = NULL;
        Plan seed = node->seeds[nth % node->seed_count];
        try_defense(search, defense,
                    mate_turns_grow(&search->context, node->position, seed, &style));
    }
}

static void defend(MateSearch *search, Defense *defense) {
    Node *node = &defense->node;
    Side attacker = side_other(node->position->turn.side);
    if (node->turns == 1) {
        try_defense(search, defense, plan_empty());
        defense->holds_by_passing = defense->found;
    }
    Plan killers[KILLERS];
    memcpy(killers, search->killers[node->ply], sizeof killers);
    for (int index = 0, count = search->killer_count[node->ply]; index < count; index++)
        try_defense(search, defense, killers[index]);
    if (node->turns > 1 && !defense->found) {
        try_defense(search, defense, plan_empty());
        defense->holds_by_passing = defense->found;
    }
    if (is_settled(search, defense))
        return;
    MateGoal goal = {attacker, mate_routes(node->position, attacker, node->turns), FULL_SHARE / 2,
                     node->turns, node->turns - 1};
    Tactics tactics;
    find_seeds(search, node, &goal, &tactics);
    if (tactics.wins)
        try_defense(search, defense, tactics.win);
    if (!is_settled(search, defense))
        try_parries(search, defense);
    try_grown_defenses(search, defense, goal,
                       node->turns > 1          ? DEFENSES
                       : is_inner(search, node) ? INNER_LAST_DEFENSES
                                                : LAST_DEFENSES);
    try_counterattacks(search, defense);
}

/* Returns the win, if the turn forces one. Counts a turn that threatens nothing as `harmless`. */
static MateResult try_attack(MateSearch *search, Node *node, Plan plan, int *harmless) {
    Position after;
    if (search->context.budget <= 0 || !play_new(search, node, &plan, &after))
        return (MateResult){0};
    if (outcome_is_over(after.outcome)) {
        bool wins =
            outcome_is_win(after.outcome) && after.outcome.winner == node->position->turn.side;
        return (MateResult){.turns = wins, .length = 1, .line = {plan}};
    }
    Plan refutation;
    Defense defense;
    node_init(&defense.node, &after, node->ply + 1, node->turns - 1);
    defense.defenses = &refutation;
    defense.found = 0;
    defense.most = 1;
    defense.holds_by_passing = false;
    defense.longest = (MateResult){0};
    defend(search, &defense);
    if (is_settled(search, &defense)) {
        *harmless += defense.holds_by_passing ? 1 : -1;
        return (MateResult){0};
    }
    note_killer(search, node->ply, plan);
    MateResult result = line_after(plan, defense.longest);
    result.turns++;
    return result;
}

static MateResult win_at_once(MateSearch *search, const Position *position, int effort) {
    MateResult result = {.length = 1};
    int budget = BUDGET_OF_A_WIN;
    result.turns = wins_find(position, effort, &budget, &result.line[0]);
    search->context.budget -= BUDGET_OF_A_WIN - budget + 1;
    return result;
}

/* Tries up to `width` turns, but stops early where most of them threaten nothing. */
static MateResult try_attacks(MateSearch *search, const Position *position, int ply, int turns,
                              int width) {
    Side side = position->turn.side;
    MateGoal goal = {side, mate_routes(position, side, turns), FULL_SHARE * 2 / 3, turns - 1,
                     turns - 1};
    MateResult result = {0};
    if (!goal.routes)
        return result;
    Node node;
    node_init(&node, position, ply, turns);
    int harmless = 0;
    for (int index = 0; ply && index < search->killer_count[ply] && !result.turns; index++)
        result = try_attack(search, &node, search->killers[ply][index], &(int){0});
    if (result.turns)
        return result;
    Tactics tactics;
    find_seeds(search, &node, &goal, &tactics);
    int seeds = int_min(node.seed_count, ply ? INNER_SEEDS : MAX_SEEDS);
    int most_harmless =
        ply ? INNER_HARMLESS_ATTACKS + seeds
            : HARMLESS_ATTACKS + 2 * seeds + search->query.effort / EFFORT_PER_HARMLESS_ATTACK;
    for (int nth = 0;
         nth < width && harmless < most_harmless && !result.turns && search->context.budget > 0;
         nth++) {
        MateStyle style = style_for(search, &node, goal, nth);
        /* Each seed in order, the best before the empty turn; then draws that favour the first. */
        int seed = nth < seeds
                       ? (nth < 2 && seeds > 1 ? 1 - nth : nth)
                       : random_below(&search->context.random,
                                      1 + random_below(&search->context.random, seeds + 1)) %
                             seeds;
        Plan plan = mate_turns_grow(&search->context, position, node.seeds[seed], &style);
        int tried = node.tried_count;
        result = try_attack(search, &node, plan, &harmless);
        harmless += tried == node.tried_count;
    }
    return result;
}

static MateResult attack(MateSearch *search, const Position *position, int ply, int turns) {
    MateResult result = win_at_once(search, position, EFFORT_LOW);
    return result.turns || turns == 1 ? result
                                      : try_attacks(search, position, ply, turns,
                                                    ply > 1 ? INNER_ATTACKS : 3 * INNER_ATTACKS);
}

static void search_init(MateSearch *search, MateQuery query) {
    search->query = query;
    search->query.max_turns = int_min(query.max_turns, MAX_MATE_TURNS);
    search->kept = search->reported = 0;
    search->context.budget = query.effort;
    search->context.random = (Random){query.seed};
    search->context.walks.count = 0;
    memset(search->killers, 0, sizeof search->killers);
    memset(search->killer_count, 0, sizeof search->killer_count);
}

static MateResult finish(MateSearch *search, MateResult result) {
    report_effort(search);
    result.length = result.turns ? result.length : 0;
    return result;
}

/* A win in three that could be had in two might be put off turn after turn. Its second turn is the
 * likeliest to be faster. */
static MateResult shorten(MateSearch *search, const Position *position, MateResult win) {
    Node node;
    node_init(&node, position, 0, 2);
    MateResult faster = try_attack(search, &node, win.line[2], &(int){0});
    if (!faster.turns)
        faster = try_attacks(search, position, 0, 2, HARMLESS_ATTACKS);
    return faster.turns ? faster : win;
}

MateResult mate_find(const Position *position, MateQuery query) {
    MateSearch search;
    search_init(&search, query);
    int *budget = &search.context.budget;
    MateResult result = win_at_once(&search, position, EFFORT_NORMAL);
    for (int turns = 2; turns <= search.query.max_turns && !result.turns && *budget > 0; turns++) {
        if (turns < search.query.max_turns)
            search.kept = *budget / 100 * (100 - SHARE_FOR_TWO_TURNS);
        *budget -= search.kept;
        result = try_attacks(&search, position, 0, turns, query.effort);
        *budget += search.kept;
        search.kept = 0;
    }
    return finish(&search, result.turns == 3 ? shorten(&search, position, result) : result);
}

MateResult mate_test_turn(const Position *position, Plan plan, MateQuery query) {
    MateSearch search;
    search_init(&search, query);
    MateResult result = {0};
    for (int turns = 2; turns <= search.query.max_turns && !result.turns; turns++) {
        Node node;
        node_init(&node, position, 0, turns);
        if (mate_routes(position, position->turn.side, turns))
            result = try_attack(&search, &node, plan, &(int){0});
    }
    return finish(&search, result);
}

int mate_find_defenses(const Position *position, MateQuery query, Plan defenses[], int most) {
    MateSearch search;
    search_init(&search, query);
    Defense defense = {.most = most};
    defense.defenses = defenses;
    node_init(&defense.node, position, 0, search.query.max_turns);
    defend(&search, &defense);
    report_effort(&search);
    return defense.found;
}
