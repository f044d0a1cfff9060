#include "search/root_raids.h"

#include "search/score.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/raids.h"
#include "search/turns/turn_picker.h"
#include "src/platform/clock.h"

enum {
    EFFORT_PER_NODE = 100,
    MICROSECONDS_PER_NODE = 9,
    LAST_DOUBLING = 13, /* the depth after which efforts stop growing */
    DEPTH_IN_VIEW = 7,  /* the first search for a win takes its share of all the depths to here */
    CLAIM_EFFORT = 4,   /* in multiples of a depth's nodes */
    PROOF_NODES = 500,  /* within which a win has to be found again after a defense */
    CLEAR_LEAD = 150    /* with 100 for an infantry */
};

typedef struct {
    SearchThread *thread;
    int unpaid;          /* effort that is not yet a whole node */
    int64_t deadline_us; /* 0 for none */
} Meter;

static bool meter_spend(void *context, int effort) {
    Meter *meter = context;
    for (meter->unpaid += effort;
         meter->unpaid >= EFFORT_PER_NODE && !thread_stopped(meter->thread);
         meter->unpaid -= EFFORT_PER_NODE)
        thread_count_node(meter->thread);
    return !thread_stopped(meter->thread) &&
           (!meter->deadline_us || clock_microseconds() < meter->deadline_us);
}

/* About how many nodes a depth takes. */
static int nodes_at(const SearchThread *thread, int depth) {
    return thread->shared->params.root_steps << int_min(depth, LAST_DOUBLING);
}

/* For the mover of `position`, who has to win before the turn limit. */
static RaidQuery query_for(Meter *meter, const Position *position, int nodes) {
    int64_t left = search_turns_left(meter->thread->shared, position);
    return (RaidQuery){left < 2 * RAID_MAX_TURNS - 2 ? (int)left / 2 + 1 : RAID_MAX_TURNS,
                       nodes * EFFORT_PER_NODE,
                       random_next(&meter->thread->random),
                       meter_spend,
                       meter,
                       false};
}

static bool is_well_ahead(const SearchThread *thread, const RootMove *move) {
    return net_centi(thread->evaluator.net, move->score) >= CLEAR_LEAD;
}

/* The result's line begins `ply` turns into the move's. */
static void set_verdict(RootMove *move, const RaidResult *result, int ply) {
    int score = score_win_in(result->turns, ply);
    move->score = ply ? -score : score;
    move->forced = true;
    move->line.plans[0] = move->candidate.plan;
    memcpy(move->line.plans + ply, result->line, result->length * sizeof *result->line);
    move->line.count = ply + result->length;
}

bool root_raids_find_win(SearchThread *thread, const Position *position, int max_turns,
                         RootMove *move) {
    const Params *params = &thread->shared->params;
    const TimeManager *timeman = thread->shared->timeman;
    int share = is_well_ahead(thread, move) ? params->raid_share_ahead : params->raid_share;
    uint64_t nodes = (uint64_t)nodes_at(
        thread, int_max(move->depth, int_min(timeman->depth + 1, DEPTH_IN_VIEW)));
    if (timeman_most_nodes(timeman) < nodes)
        nodes = timeman_most_nodes(timeman);
    int64_t time = timeman->usual_us >= 0 ? timeman->usual_us : timeman->most_us;
    if (time >= 0 && (uint64_t)time / MICROSECONDS_PER_NODE < nodes)
        nodes = (uint64_t)time / MICROSECONDS_PER_NODE;

    Meter meter = {thread, 0, time < 0 ? 0 : clock_microseconds() + time * share / 90};
    RaidQuery query = query_for(&meter, position, (int)nodes * share / 100);
    query.max_turns = int_min(query.max_turns, max_turns);
    RaidResult win = raids_find_win(position, query);
    if (!win.turns)
        return false;
    move->candidate = score_turn(thread, position, 0, win.line[0], -SCORE_INFINITE);
    set_verdict(move, &win, 0);
    return true;
}

void root_raids_judge(SearchThread *thread, const Position *position, RootMove *move) {
    Position after;
    make_turn(position, &move->candidate.plan, &after);
    if (score_is_decided(move->score) || search_is_over(thread->shared, &after) ||
        thread->shared->ignores_threats)
        return;
    Meter meter = {thread, 0, 0};
    int nodes = nodes_at(thread, move->depth) * thread->shared->params.raid_check_share / 100;
    RaidResult result = raids_find_win(&after, query_for(&meter, &after, nodes));
    if (result.turns) {
        set_verdict(move, &result, 1);
        killers_note(thread->killers[1], result.line[0]);
    } else if (move->depth > FIRST_RAID_DEPTH && is_well_ahead(thread, move)) {
        /* Any sooner, a slow win would end the search before a fast one was looked for. */
        result =
            raids_test_turn(position, move->candidate.plan, query_for(&meter, position, nodes));
        if (result.turns)
            set_verdict(move, &result, 0);
    }
}

/* The side that is said to lose, to move. */
typedef struct {
    Meter meter;
    Position position;
    int ply;
    int turns; /* that the winner has left */
} Claim;

static bool holds(Claim *claim, Plan defense) {
    SearchThread *thread = claim->meter.thread;
    Position after;
    make_turn(&claim->position, &defense, &after);
    thread_count_node(thread);
    bool held = !outcome_is_win(after.outcome) || after.outcome.winner == claim->position.turn.side;
    if (!outcome_is_over(after.outcome)) {
        RaidQuery query = query_for(&claim->meter, &after, PROOF_NODES);
        query.max_turns = claim->turns;
        query.thorough = true;
        held = !raids_find_win(&after, query).turns && !thread_stopped(thread);
    }
    if (held && defense.count)
        killers_note(thread->killers[claim->ply], defense);
    return held;
}

/* The raid search's own defenses, and then the net's, which are of another kind. */
static bool any_holds(Claim *claim, int nodes) {
    enum { STEPS = 100 };
    SearchThread *thread = claim->meter.thread;
    RaidQuery query = query_for(&claim->meter, &claim->position, nodes);
    query.max_turns = claim->turns;
    query.thorough = true;
    Plan defenses[MOST_DEFENSES];
    int count = raids_find_defenses(&claim->position, query, defenses, MOST_DEFENSES);
    while (count--)
        if (holds(claim, defenses[count]))
            return true;
    Tactics tactics;
    solver_solve(&claim->position,
                 (SolverQuery){~(UnitSet)0, EFFORT_KEEN, AIM_ALL, random_next(&thread->random)},
                 &tactics);
    if (tactics.wins)
        return true;
    TurnPicker picker;
    turn_picker_init(&picker, &claim->position, claim->ply);
    turn_picker_add_tactics(&picker, thread, &tactics, true);
    turn_picker_begin(&picker, thread,
                      (Annealing){.ply = claim->ply, .steps = STEPS, .enough = SCORE_DECIDED});
    for (bool more = true; more && !thread_stopped(thread);) {
        Candidate candidate;
        more = turn_picker_next(&picker, thread, &candidate);
        if (holds(claim, candidate.plan))
            return true;
    }
    return false;
}

bool root_raids_test_claim(SearchThread *thread, const Position *position, const RootMove *move) {
    Claim claim = {
        {thread, 0, 0}, *position, move->score > 0 ? 1 : 2, abs(score_mate(move->score)) - 1};
    if (claim.turns < 1 || claim.turns > RAID_MAX_TURNS || move->line.count < claim.ply)
        return true;
    for (int ply = 0; ply < claim.ply; ply++) {
        Position before = claim.position;
        Plan plan = move->line.plans[ply];
        make_turn(&before, &plan, &claim.position);
        if (outcome_is_over(claim.position.outcome))
            return true;
    }
    Plan killers[KILLERS];
    memcpy(killers, thread->killers[claim.ply], sizeof killers);
    for (int index = 0; index < KILLERS && killers[index].count; index++)
        if (holds(&claim, killers[index]))
            return false;
    int nodes = CLAIM_EFFORT * nodes_at(thread, move->depth);
    for (uint64_t end = thread->nodes + (uint64_t)nodes;
         thread->nodes < end && !thread_stopped(thread);)
        if (any_holds(&claim, nodes))
            return false;
    return true;
}

int root_raids_find_defenses(SearchThread *thread, const Position *position, int depth,
                             Plan defenses[MOST_DEFENSES]) {
    Meter meter = {thread, 0, 0};
    return raids_find_defenses(position, query_for(&meter, position, nodes_at(thread, depth)),
                               defenses, MOST_DEFENSES);
}
