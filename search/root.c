#include "search/root.h"

#include "search/tactics/make_turn.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

enum { MOST_LISTING_STEPS = 20000 };

void root_start(const Root *root, int prefix, Start *start) {
    position_copy(&start->position, root->position);
    start->prefix = prefix;
    start->whole = false;
    for (int index = 0;
         root->limits->search_move_count && index < root->limits->search_moves[prefix].count;
         index++) {
        Action action = root->limits->search_moves[prefix].actions[index];
        Position next = start->position;
        make_action(&next, action);
        start->whole = next.turn.side != root->position->turn.side || outcome_is_over(next.outcome);
        start->last = plan_with(plan_empty(), action);
        if (!start->whole)
            start->position = next;
    }
}

RootTurn root_turn_of(const Start *start, Candidate candidate) {
    Position after;
    make_turn(&start->position, &candidate.plan, &after);
    /* A turn that ends the game needs no search. */
    return (RootTurn){.candidate = candidate,
                      .prefix = start->prefix,
                      .key = position_key(&after),
                      .line = {1, {candidate.plan}},
                      .score = candidate.score,
                      .depth = score_is_decided(candidate.score) ? 1 : 0};
}

static void enter_plan(Worker *worker, const Start *start, Plan plan) {
    Root *root = worker->root;
    RootTurn turn =
        root_turn_of(start, score_turn(&worker->proposer.scorer, parent_at(&start->position, 0),
                                       plan, -SCORE_INFINITE));
    root_turns_enter(&root->turns, NULL, &turn);
}

/* Goes through the legal turns until there is one for each line. Annealing finds better ones, but
 * might not find all where they are few. */
static void list_turns(Worker *worker, const Start *start, const Position *position, Plan plan,
                       int *steps_left) {
    Root *root = worker->root;
    ActionList list;
    movegen_list_actions(position, &list);
    while (list.count-- && root->turns.count < root->turns.shape.lines && --*steps_left > 0) {
        Plan longer = plan_with(plan, list.actions[list.count]);
        Position after;
        position_copy(&after, position);
        make_action(&after, list.actions[list.count]);
        if (after.turn.side == position->turn.side && !outcome_is_over(after.outcome))
            list_turns(worker, start, &after, longer, steps_left);
        else if (!root_turns_has(&root->turns, position_key(&after), 0))
            enter_plan(worker, start, longer);
    }
}

static void solve(const Worker *worker, const Position *position, bool hard, Tactics *tactics) {
    hard &= timeman_most_nodes(&worker->root->timeman) >= (uint64_t)FEW_NODES;
    solver_solve(position,
                 (SolverQuery){~(UnitSet)0, hard ? EFFORT_HIGH : EFFORT_NORMAL, AIM_ALL, 0},
                 tactics);
}

static Plan first_plan(const Start *start, const Tactics *tactics, Plan otherwise) {
    const Army *enemy = &start->position.armies[side_other(start->position.turn.side)];
    return start->whole      ? start->last
           : tactics->wins   ? tactics->win
           : tactics->killed ? tactics->attacks[solver_best_victim(enemy, tactics->killed)]
                             : otherwise;
}

bool root_open(Worker *worker) {
    Root *root = worker->root;
    int prefixes = root->limits->search_move_count;
    TtEntry entry;
    bool hashed = !prefixes && tt_probe(root->table, root_key_of(root, root->position), &entry);
    root->expected = hashed ? entry.plan : plan_empty();
    root->threatened = root->refuted = false;
    Start start;
    for (int prefix = 0; prefix == 0 || (prefix < prefixes && !worker_is_stopped(worker));
         prefix++) {
        root_start(root, prefix, &start);
        solve(worker, &start.position, prefixes <= 1, &root->tactics);
        enter_plan(worker, &start, first_plan(&start, &root->tactics, root->expected));
    }
    int steps_left = MOST_LISTING_STEPS;
    for (int prefix = 0;
         prefix < int_max(prefixes, 1) && root->turns.count < root->turns.shape.lines; prefix++) {
        root_start(root, prefix, &start);
        if (start.whole)
            enter_plan(worker, &start, start.last);
        else
            list_turns(worker, &start, &start.position, plan_empty(), &steps_left);
    }
    return root->turns.turns[0].score < SCORE_DECIDED;
}

void root_share(Worker *worker) {
    SharedHistory *shared = &worker->root->shared;
    Plan *replies = worker->proposer.scorer.killers[1];
    mutex_lock(&shared->lock);
    killers_note(shared->replies, replies[0]);
    memcpy(replies, shared->replies, sizeof shared->replies);
    history_pool(&shared->history, &worker->proposer.mutator.history, worker->root->position);
    mutex_unlock(&shared->lock);
}

/* The best of many turns owes a part of its gain to the net's errors, as the best reply does. Left
 * in, that would favour whoever moves, and a game's scores would zigzag. */
int root_fair_score(const Root *root, int score) {
    if (score_is_decided(score) || turns_left(&root->conditions, root->position) < MAX_PLY)
        return score;
    return score - int_clamp((score - root->static_score) * STATIC_SHARE / 100, 0, MOST_LUCK);
}

Line root_line(const Root *root, const RootTurn *turn) {
    Start start;
    root_start(root, turn->prefix, &start);
    Line line = {0};
    for (Position *position = &start.position;
         line.count < turn->line.count && !outcome_is_over(position->outcome); line.count++) {
        Position before = *position;
        line.turns[line.count] = make_turn_actions(&before, turn->line.plans[line.count], position);
    }
    if (root->limits->search_move_count) {
        Turn first = root->limits->search_moves[turn->prefix];
        for (int index = 0; !start.whole && index < line.turns[0].count; index++)
            first.actions[first.count++] = line.turns[0].actions[index];
        line.turns[0] = first;
    }
    return line;
}
