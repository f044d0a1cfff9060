#include "search/root_mates.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/mate_search.h"
#include "search/turns/turn_picker.h"
#include "src/platform/clock.h"

typedef struct {
    Worker *worker;
    int unpaid;          /* effort that is not yet a whole node */
    int64_t deadline_us; /* 0 for none */
} Meter;

static bool meter_spend(void *context, int effort) {
    Meter *meter = context;
    for (meter->unpaid += effort;
         meter->unpaid >= EFFORT_PER_NODE && !worker_is_stopped(meter->worker);
         meter->unpaid -= EFFORT_PER_NODE)
        budget_count_node(&meter->worker->proposer.scorer.budget);
    return !worker_is_stopped(meter->worker) &&
           (!meter->deadline_us || clock_microseconds() < meter->deadline_us);
}

/* About how many nodes a depth takes. */
static int nodes_at(int depth) {
    return ROOT_STEPS << int_min(depth, LAST_DOUBLING);
}

/* For the mover of `position`, who has to win before the turn limit. */
static MateQuery query_for(Meter *meter, const Position *position, int nodes) {
    int64_t left = turns_left(&meter->worker->root->conditions, position);
    return (MateQuery){left < 2 * MAX_MATE_TURNS - 2 ? (int)left / 2 + 1 : MAX_MATE_TURNS,
                       nodes * EFFORT_PER_NODE,
                       random_next(&meter->worker->proposer.mutator.random),
                       meter_spend,
                       meter,
                       false};
}

static bool is_well_ahead(const Worker *worker, const RootTurn *turn) {
    return net_centi(worker->proposer.scorer.evaluator.net, turn->score) >= CLEAR_LEAD;
}

/* The result's line begins `ply` turns into the turn's. */
static void set_verdict(RootTurn *turn, const MateResult *result, int ply) {
    int score = score_win_in(result->turns, ply);
    turn->score = ply ? -score : score;
    turn->forced = true;
    turn->line.plans[0] = turn->candidate.plan;
    memcpy(turn->line.plans + ply, result->line, result->length * sizeof *result->line);
    turn->line.count = ply + result->length;
}

bool root_mates_find_win(Worker *worker, const Position *position, int max_turns, RootTurn *turn) {
    const TimeManager *timeman = &worker->root->timeman;
    int share = is_well_ahead(worker, turn) ? MATE_SHARE_AHEAD : MATE_SHARE;
    uint64_t nodes =
        (uint64_t)nodes_at(int_max(turn->depth, int_min(timeman->depth + 1, DEPTH_IN_VIEW)));
    if (timeman_most_nodes(timeman) < nodes)
        nodes = timeman_most_nodes(timeman);
    int64_t time = timeman->usual_us >= 0 ? timeman->usual_us : timeman->most_us;
    if (time >= 0 && (uint64_t)time / MICROSECONDS_PER_NODE < nodes)
        nodes = (uint64_t)time / MICROSECONDS_PER_NODE;

    /* The deadline is a ninth beyond the share, so that mostly the nodes end the search. */
    Meter meter = {worker, 0, time < 0 ? 0 : clock_microseconds() + time * share / 90};
    MateQuery query = query_for(&meter, position, (int)nodes * share / 100);
    query.max_turns = int_min(query.max_turns, max_turns);
    MateResult win = mate_find(position, query);
    if (!win.turns)
        return false;
    turn->candidate =
        score_turn(&worker->proposer.scorer, parent_at(position, 0), win.line[0], -SCORE_INFINITE);
    set_verdict(turn, &win, 0);
    return true;
}

void root_mates_judge(Worker *worker, const Position *position, RootTurn *turn) {
    Position after;
    make_turn(position, &turn->candidate.plan, &after);
    if (score_is_decided(turn->score) ||
        score_game_over(&worker->root->conditions, &after, 1, &(int){0}) ||
        worker->root->conditions.ignores_threats)
        return;
    Meter meter = {worker, 0, 0};
    int nodes = nodes_at(turn->depth) * MATE_CHECK_SHARE / 100;
    MateResult result = mate_find(&after, query_for(&meter, &after, nodes));
    if (result.turns) {
        set_verdict(turn, &result, 1);
        killers_note(worker->proposer.scorer.killers[1], result.line[0]);
    } else if (turn->depth > FIRST_MATE_DEPTH && is_well_ahead(worker, turn)) {
        /* Any sooner, a slow win would end the search before a fast one was looked for. */
        result = mate_test_turn(position, turn->candidate.plan, query_for(&meter, position, nodes));
        if (result.turns)
            set_verdict(turn, &result, 0);
    }
}

/* The side that is said to lose, to move. */
typedef struct {
    Position position;
    Meter meter;
    int ply;
    int turns; /* that the winner has left */
} Claim;

static bool holds(Claim *claim, Plan defense) {
    Worker *worker = claim->meter.worker;
    Position after;
    make_turn(&claim->position, &defense, &after);
    budget_count_node(&worker->proposer.scorer.budget);
    bool held = !outcome_is_win(after.outcome) || after.outcome.winner == claim->position.turn.side;
    if (!outcome_is_over(after.outcome)) {
        MateQuery query = query_for(&claim->meter, &after, PROOF_NODES);
        query.max_turns = claim->turns;
        query.thorough = true;
        held = !mate_find(&after, query).turns && !worker_is_stopped(worker);
    }
    if (held)
        killers_note(worker->proposer.scorer.killers[claim->ply], defense);
    return held;
}

/* The mate search's own defenses and attacks, and then the net's turns, which are of another kind.
 */
static bool any_holds(Claim *claim, int nodes) {
    Worker *worker = claim->meter.worker;
    MateQuery query = query_for(&claim->meter, &claim->position, nodes);
    query.max_turns = claim->turns;
    query.thorough = true;
    Plan defenses[MOST_DEFENSES];
    int count = mate_find_defenses(&claim->position, query, defenses, MOST_DEFENSES);
    while (count--)
        if (holds(claim, defenses[count]))
            return true;
    /* In a race the best defense may be a mate of its own, even one that seems a turn too slow. */
    MateResult race =
        mate_find(&claim->position, query_for(&claim->meter, &claim->position, nodes / 4));
    if (race.turns && holds(claim, race.line[0]))
        return true;
    Tactics tactics;
    solver_solve(&claim->position,
                 (SolverQuery){~(UnitSet)0, EFFORT_HIGH, AIM_ALL,
                               random_next(&worker->proposer.mutator.random)},
                 &tactics);
    if (tactics.wins)
        return true;
    TurnPicker picker;
    turn_picker_init(&picker, &claim->position, claim->ply);
    turn_picker_add_tactics(&picker, &worker->proposer, &tactics, true);
    turn_picker_begin(
        &picker, &worker->proposer,
        (Annealing){.ply = claim->ply, .steps = CLAIM_STEPS, .enough = SCORE_DECIDED});
    for (bool more = true; more && !worker_is_stopped(worker);) {
        Candidate candidate;
        more = turn_picker_next(&picker, &worker->proposer, &candidate);
        if (holds(claim, candidate.plan))
            return true;
    }
    return false;
}

bool root_mates_test_claim(Worker *worker, const Position *position, const RootTurn *turn) {
    Claim claim = {
        *position, {worker, 0, 0}, turn->score > 0 ? 1 : 2, abs(score_mate(turn->score)) - 1};
    if (claim.turns < 1 || claim.turns > MAX_MATE_TURNS || turn->line.count < claim.ply)
        return true;
    for (int ply = 0; ply < claim.ply; ply++) {
        Position before = claim.position;
        Plan plan = turn->line.plans[ply];
        make_turn(&before, &plan, &claim.position);
        if (outcome_is_over(claim.position.outcome))
            return true;
    }
    Plan killers[KILLERS];
    memcpy(killers, worker->proposer.scorer.killers[claim.ply], sizeof killers);
    for (int index = 0; index < KILLERS && killers[index].count; index++)
        if (holds(&claim, killers[index]))
            return false;
    int nodes = CLAIM_EFFORT * nodes_at(turn->depth);
    for (uint64_t end = worker->proposer.scorer.budget.spent + (uint64_t)nodes;
         worker->proposer.scorer.budget.spent < end && !worker_is_stopped(worker);)
        if (any_holds(&claim, nodes))
            return false;
    return true;
}

int root_mates_find_defenses(Worker *worker, const Position *position, int depth,
                             Plan defenses[MOST_DEFENSES]) {
    Meter meter = {worker, 0, 0};
    return mate_find_defenses(position, query_for(&meter, position, nodes_at(depth)), defenses,
                              MOST_DEFENSES);
}
