#include "search/tactics/raids.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/parries.h"
#include "search/tactics/raid_turns.h"
#include "search/tactics/solver.h"
#include "search/tactics/wins.h"
#include "src/game/army.h"

enum {
    PLIES = 2 * RAID_MAX_TURNS + 1,
    KILLERS = 3,
    MAX_SEEDS = 12,
    MAX_TRIED = 128,
    MOST_PARRIES = 8,
    BUDGET_OF_A_WIN = 1500
};

/* How widely a node searches. The inner ones are those after the first defense. */
enum {
    INNER_SEEDS = 4,
    INNER_ATTACKS = 8,
    HARMLESS_ATTACKS = 8,
    EFFORT_PER_HARMLESS_ATTACK = 2400, /* for each so much, the root tries one more */
    INNER_HARMLESS_ATTACKS = 3,
    DEFENSES = 20,
    LAST_DEFENSES = 4,
    INNER_LAST_DEFENSES = 0,
    COUNTERATTACKS = 3,
    PARRY_WIDTH = 40,
    INNER_PARRY_WIDTH = 6,
    NOISE_PER_TURN = 10,
    MOST_NOISE = 60,
    REPLY_ODDS = 2,
    SHARE_FOR_TWO_TURNS = 25 /* percent of the effort, where three are allowed */
};

typedef struct {
    RaidContext context;
    RaidQuery query;
    int kept;                     /* effort that is held back from the budget for now */
    int reported;                 /* effort that `query.spend` has been told of */
    Plan killers[PLIES][KILLERS]; /* the turns that lately won or held, the latest first */
    int killer_count[PLIES];
} RaidSearch;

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
    RaidResult longest; /* of the attacker's wins, each after the defense that begins its line */
} Defense;

static RaidResult attack(RaidSearch *search, const Position *position, int ply, int turns);

static void note_killer(RaidSearch *search, int ply, Plan plan) {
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

static bool is_inner(const RaidSearch *search, const Node *node) {
    return node->ply > 1 && !search->query.thorough;
}

static void report_effort(RaidSearch *search) {
    const RaidQuery *query = &search->query;
    int used = query->effort - search->context.budget - search->kept;
    bool goes_on = !query->spend || query->spend(query->context, used - search->reported);
    search->reported = used;
    if (!goes_on) {
        search->query.effort = used;
        search->context.budget = search->kept = 0;
    }
}

/* Plays a turn as far as it is legal, unless the node has had it before. */
static bool play_new(RaidSearch *search, Node *node, Plan *plan, Position *after) {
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
static void find_seeds(RaidSearch *search, Node *node, const RaidGoal *goal, Tactics *tactics) {
    int effort = is_inner(search, node) ? EFFORT_GLANCE : EFFORT_NORMAL;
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
        scores[index] = raid_turns_score(&search->context, node->position, plans[index], goal) -
                        20 * plans[index].count;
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
static RaidStyle style_for(RaidSearch *search, const Node *node, RaidGoal goal, int nth) {
    Random *random = &search->context.random;
    RaidStyle style = {.goal = goal};
    if (goal.routes == (ROUTE_ARSENALS | ROUTE_HUNT))
        style.goal.routes = 1 + (uint32_t)nth % 3;
    if (nth) {
        style.goal.offline_share = 3 + random_below(random, FULL_SHARE - 1);
        style.noise = random_below(random, int_min(NOISE_PER_TURN * nth, MOST_NOISE));
    }
    int replies = search->killer_count[node->ply + 1];
    if (nth && replies && random_below(random, REPLY_ODDS))
        style.reply =
            &search
                 ->killers[node->ply + 1][random_below(random, 2) * random_below(random, replies)];
    return style;
}

static RaidResult line_after(Plan plan, RaidResult rest) {
    memmove(rest.line + 1, rest.line, (size_t)rest.length * sizeof *rest.line);
    rest.line[0] = plan;
    rest.length++;
    return rest;
}

static bool is_settled(const RaidSearch *search, const Defense *defense) {
    return defense->found == defense->most || search->context.budget <= 0;
}

static void note_defense(RaidSearch *search, Defense *defense, Plan plan) {
    defense->defenses[defense->found++] = plan;
    if (plan.count)
        note_killer(search, defense->node.ply, plan);
}

static void try_defense(RaidSearch *search, Defense *defense, Plan plan) {
    Node *node = &defense->node;
    Position after;
    if (is_settled(search, defense) || !play_new(search, node, &plan, &after))
        return;
    RaidResult result = {0};
    if (!outcome_is_over(after.outcome))
        result = attack(search, &after, node->ply + 1, node->turns);
    else if (outcome_is_win(after.outcome) && after.outcome.winner != node->position->turn.side)
        return;
    if (!result.turns && search->context.budget > 0)
        note_defense(search, defense, plan);
    else if (result.turns >= defense->longest.turns)
        defense->longest = line_after(plan, result);
}

static void try_parries(RaidSearch *search, Defense *defense) {
    Node *node = &defense->node;
    Plan parries[MOST_PARRIES];
    RaidResult lost = {.turns = 1, .length = 2};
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

/* Every other turn has to do without the best moves of the earlier ones, so that a unit that is
 * hunted tries each of its squares. */
static void try_grown_defenses(RaidSearch *search, Defense *defense, RaidGoal goal, int count) {
    Node *node = &defense->node;
    const Army *army = &node->position->armies[node->position->turn.side];
    Window taboo[MAX_UNITS] = {0};
    for (int nth = 0; nth < count + node->seed_count - 1 && !is_settled(search, defense); nth++) {
        RaidStyle style = style_for(search, node, goal, nth < node->seed_count ? 0 : nth);
        style.goal.routes = nth < node->seed_count ? goal.routes : style.goal.routes;
        style.taboo = nth >= node->seed_count && nth % 3 ? taboo : NULL;
        Plan seed = node->seeds[nth < node->seed_count ? nth
                                : nth % 4              ? 0
                                                       : nth / 4 % node->seed_count];
        Plan plan = raid_turns_grow(&search->context, node->position, seed, &style);
        if (!seed.count && plan.count)
            taboo[army_unit_at(army, plan.moves[0].from)] |=
                bit(window_cell_of(plan.moves[0].from, plan.moves[0].to));
        try_defense(search, defense, plan);
    }
}

/* The defender may be faster at the attacker's own arsenals or relays. */
static void try_counterattacks(RaidSearch *search, Defense *defense) {
    Node *node = &defense->node;
    Side side = node->position->turn.side;
    uint32_t routes = node->turns > 1 ? raid_routes(node->position, side, node->turns) : 0;
    RaidGoal goal = {side, routes, FULL_SHARE / 2, node->turns - 1, node->turns - 1};
    for (int nth = 0; routes && nth < COUNTERATTACKS && !is_settled(search, defense); nth++) {
        RaidStyle style = style_for(search, node, goal, nth);
        style.reply = NULL;
        Plan seed = node->seeds[nth % node->seed_count];
        try_defense(search, defense,
                    raid_turns_grow(&search->context, node->position, seed, &style));
    }
}

static void defend(RaidSearch *search, Defense *defense) {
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
    RaidGoal goal = {attacker, raid_routes(node->position, attacker, node->turns), FULL_SHARE / 2,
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
static RaidResult try_attack(RaidSearch *search, Node *node, Plan plan, int *harmless) {
    Position after;
    if (search->context.budget <= 0 || !play_new(search, node, &plan, &after))
        return (RaidResult){0};
    if (outcome_is_over(after.outcome)) {
        bool wins =
            outcome_is_win(after.outcome) && after.outcome.winner == node->position->turn.side;
        return (RaidResult){.turns = wins, .length = 1, .line = {plan}};
    }
    Plan refutation;
    Defense defense;
    node_init(&defense.node, &after, node->ply + 1, node->turns - 1);
    defense.defenses = &refutation;
    defense.found = 0;
    defense.most = 1;
    defense.holds_by_passing = false;
    defense.longest = (RaidResult){0};
    defend(search, &defense);
    if (is_settled(search, &defense)) {
        *harmless += defense.holds_by_passing ? 1 : -1;
        return (RaidResult){0};
    }
    note_killer(search, node->ply, plan);
    RaidResult result = line_after(plan, defense.longest);
    result.turns++;
    return result;
}

static RaidResult win_at_once(RaidSearch *search, const Position *position, int effort) {
    RaidResult result = {.length = 1};
    int budget = BUDGET_OF_A_WIN;
    result.turns = wins_find(position, effort, &budget, &result.line[0]);
    search->context.budget -= BUDGET_OF_A_WIN - budget + 1;
    return result;
}

/* Tries up to `width` turns, but stops early where most of them threaten nothing. */
static RaidResult try_attacks(RaidSearch *search, const Position *position, int ply, int turns,
                              int width) {
    Side side = position->turn.side;
    RaidGoal goal = {side, raid_routes(position, side, turns), FULL_SHARE * 2 / 3, turns - 1,
                     turns - 1};
    RaidResult result = {0};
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
        RaidStyle style = style_for(search, &node, goal, nth);
        /* The best seed comes before the empty turn. */
        int seed = nth < seeds
                       ? (nth < 2 && seeds > 1 ? 1 - nth : nth)
                       : random_below(&search->context.random,
                                      1 + random_below(&search->context.random, seeds + 1)) %
                             seeds;
        Plan plan = raid_turns_grow(&search->context, position, node.seeds[seed], &style);
        int tried = node.tried_count;
        result = try_attack(search, &node, plan, &harmless);
        harmless += tried == node.tried_count;
    }
    return result;
}

static RaidResult attack(RaidSearch *search, const Position *position, int ply, int turns) {
    RaidResult result = win_at_once(search, position, EFFORT_GLANCE);
    return result.turns || turns == 1 ? result
                                      : try_attacks(search, position, ply, turns,
                                                    ply > 1 ? INNER_ATTACKS : 3 * INNER_ATTACKS);
}

static void search_init(RaidSearch *search, RaidQuery query) {
    search->query = query;
    search->query.max_turns = int_min(query.max_turns, RAID_MAX_TURNS);
    search->kept = search->reported = 0;
    search->context.budget = query.effort;
    search->context.random = (Random){query.seed};
    search->context.walks.count = 0;
    memset(search->killers, 0, sizeof search->killers);
    memset(search->killer_count, 0, sizeof search->killer_count);
}

static RaidResult finish(RaidSearch *search, RaidResult result) {
    report_effort(search);
    result.length = result.turns ? result.length : 0;
    return result;
}

bool raids_possible(const Position *position, Side attacker, int max_turns) {
    return raid_routes(position, attacker, int_min(max_turns, RAID_MAX_TURNS)) != 0;
}

/* A win in three that could be had in two might be put off turn after turn. Its second turn is the
 * likeliest to be faster. */
static RaidResult shorten(RaidSearch *search, const Position *position, RaidResult win) {
    Node node;
    node_init(&node, position, 0, 2);
    RaidResult faster = try_attack(search, &node, win.line[2], &(int){0});
    if (!faster.turns)
        faster = try_attacks(search, position, 0, 2, HARMLESS_ATTACKS);
    return faster.turns ? faster : win;
}

RaidResult raids_find_win(const Position *position, RaidQuery query) {
    RaidSearch search;
    search_init(&search, query);
    int *budget = &search.context.budget;
    RaidResult result = win_at_once(&search, position, EFFORT_NORMAL);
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

RaidResult raids_test_turn(const Position *position, Plan plan, RaidQuery query) {
    RaidSearch search;
    search_init(&search, query);
    RaidResult result = {0};
    for (int turns = 2; turns <= search.query.max_turns && !result.turns; turns++) {
        Node node;
        node_init(&node, position, 0, turns);
        if (raid_routes(position, position->turn.side, turns))
            result = try_attack(&search, &node, plan, &(int){0});
    }
    return finish(&search, result);
}

int raids_find_defenses(const Position *position, RaidQuery query, Plan defenses[], int most) {
    RaidSearch search;
    search_init(&search, query);
    Defense defense = {.most = most};
    defense.defenses = defenses;
    node_init(&defense.node, position, 0, search.query.max_turns);
    defend(&search, &defense);
    report_effort(&search);
    return defense.found;
}
