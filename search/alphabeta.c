#include "search/alphabeta.h"

#include "search/effort.h"
#include "search/score.h"
#include "search/tactics/make_turn.h"
#include "search/turns/turn_picker.h"

enum { LOST_WIDENING = 4 }; /* a loss is believed only after this many times the usual candidates */
enum { KILLER_SEEDS = 2 };

typedef struct {
    const Position *position;
    int ply, depth;
    ScoreWindow window;
    int best;
    Pv *line;
} Node;

/* Searches a candidate, and returns whether the node is done. */
static bool consider(SearchThread *thread, Node *node, Candidate candidate) {
    if (node->line->count && plan_key(&node->line->plans[0]) == plan_key(&candidate.plan))
        return thread_stopped(thread);
    Pv line;
    int score = alphabeta_try(thread, node->position, node->ply, node->depth, candidate,
                              node->window, &line);
    if (score > node->best) {
        node->best = score;
        *node->line = line;
        node->window.alpha = int_max(node->window.alpha, score);
    }
    return score >= node->window.beta || thread_stopped(thread);
}

/* Beyond the horizon the mover may stand pat, or make a kill or a raid. */
static void search_kills(SearchThread *thread, Node *node, const Tactics *tactics) {
    node->best = evaluate(&thread->evaluator, node->position);
    node->window.alpha = int_max(node->window.alpha, node->best);
    if (node->best >= node->window.beta)
        return;
    TurnPicker picker;
    turn_picker_init(&picker, node->position, node->ply);
    turn_picker_add_tactics(&picker, thread, tactics, false);
    if (picker.count)
        consider(thread, node,
                 anneal(thread, &picker.pool, picker.seeds[0],
                        (Annealing){.ply = node->ply,
                                    .steps = thread->shared->params.kill_steps,
                                    .enough = node->window.beta}));
}

/* Where only kills follow, every candidate of a round is cheap enough to search. */
static bool consider_each(SearchThread *thread, Node *node, TurnPicker *picker, int steps) {
    int enough = int_min(node->window.beta, SCORE_DECIDED);
    /* A seed that seems good enough is tried as it is. */
    if (picker->count && picker->seeds[0].score >= node->window.beta &&
        consider(thread, node, picker->seeds[0]))
        return true;
    turn_picker_begin(picker, thread,
                      (Annealing){.ply = node->ply, .steps = steps, .enough = enough});
    for (bool more = true; more;) {
        Candidate candidate;
        more = turn_picker_next(picker, thread, &candidate);
        if (consider(thread, node, candidate))
            return true;
    }
    return false;
}

/* A node that looks ahead first finds the turn that is best where only kills follow. */
static bool consider_first(SearchThread *thread, Node *node, TurnPicker *picker,
                           Annealing annealing, bool alone) {
    Pv line = {0};
    Node shallow = {node->position,  node->ply,
                    DEPTHS_PER_TURN, {-SCORE_INFINITE, annealing.enough},
                    -SCORE_INFINITE, &line};
    consider_each(thread, &shallow, picker, annealing.steps);
    bool decided = score_is_decided(shallow.best);
    if (alone && !decided && shallow.best >= annealing.enough) {
        node->best = shallow.best;
        *node->line = line;
        return true;
    }
    Candidate best = score_turn(thread, node->position, node->ply, line.plans[0], -SCORE_INFINITE);
    best.score = decided ? best.score : shallow.best;
    return consider(thread, node, best);
}

static void search_turns(SearchThread *thread, Node *node, const Tactics *tactics,
                         const Plan *hashed) {
    TurnPicker picker;
    turn_picker_init(&picker, node->position, node->ply);
    if (hashed)
        turn_picker_add(&picker, thread, *hashed);
    const Plan *killers = thread->killers[node->ply];
    for (int index = 0; index < KILLER_SEEDS && killers[index].count; index++)
        turn_picker_add(&picker, thread, killers[index]);
    turn_picker_add_tactics(&picker, thread, tactics, true);

    const Params *params = &thread->shared->params;
    NodeEffort effort = effort_at(params, node->ply, node->depth);
    Annealing annealing = {.ply = node->ply,
                           .steps = effort.steps,
                           .enough =
                               int_min(node->window.beta + params->beta_margin, SCORE_DECIDED),
                           .against_killers = true};
    bool done = false;
    for (int round = 0;
         !done && round < effort.width * (node->best <= -SCORE_DECIDED ? LOST_WIDENING : 1);
         round++)
        if (!effort.looks_ahead)
            done = consider_each(thread, node, &picker, effort.steps);
        else if (round == 0)
            done = consider_first(thread, node, &picker, annealing, effort.width == 1);
        else
            done = consider(thread, node, turn_picker_best(&picker, thread, annealing));
}

/* The table holds decided scores as seen from their own position. */
static int shift_decided(int score, int plies) {
    return !score_is_decided(score) ? score : score > 0 ? score + plies : score - plies;
}

static bool settles(const TtEntry *entry, const Node *node) {
    int score = shift_decided(entry->score, -node->ply);
    return entry->depth >= node->depth &&
           ((entry->bound & BOUND_LOWER && score >= node->window.beta) ||
            (entry->bound & BOUND_UPPER && score <= node->window.alpha));
}

/* Near the turn limit, the same position is worth less or more with each turn. */
static uint64_t key_of(const SearchThread *thread, const Position *position) {
    int64_t left = search_turns_left(thread->shared, position);
    return position_key(position) + (left < MAX_PLY ? random_mix((uint64_t)left + 1) : 0);
}

static SolverQuery query_at(int depth) {
    int effort = effort_looks_ahead(depth) ? EFFORT_KEEN
                 : depth > 0               ? EFFORT_NORMAL
                                           : EFFORT_GLANCE;
    return (SolverQuery){~(UnitSet)0, effort, depth > 0 ? AIM_ALL : AIM_BEST_KILL, 0};
}

static int search(SearchThread *thread, Node node) {
    *node.line = (Pv){0, {plan_empty()}};
    thread->deepest = int_max(thread->deepest, node.ply + 1);
    uint64_t key = key_of(thread, node.position);
    TtEntry entry;
    bool hashed = node.depth > 0 && tt_probe(thread->shared->table, key, &entry);
    if (hashed && settles(&entry, &node))
        return shift_decided(entry.score, -node.ply);

    Tactics tactics;
    solver_solve(node.position, query_at(node.depth), &tactics);
    if (tactics.wins) {
        *node.line = (Pv){1, {tactics.win}};
        return score_win_in(1, node.ply);
    }
    if (node.depth <= 0) {
        search_kills(thread, &node, &tactics);
        return node.best;
    }
    int alpha = node.window.alpha;
    search_turns(thread, &node, &tactics, hashed ? &entry.plan : NULL);
    if (thread_stopped(thread))
        return node.best;
    Bound bound = node.best >= node.window.beta ? BOUND_LOWER
                  : node.best > alpha           ? BOUND_EXACT
                                                : BOUND_UPPER;
    tt_store(
        thread->shared->table, key,
        &(TtEntry){node.line->plans[0], shift_decided(node.best, node.ply), node.depth, bound});
    killers_note(thread->killers[node.ply], node.line->plans[0]);
    return node.best;
}

/* How the score of a reply's search becomes a candidate's. The best reply that annealing finds is
 * partly luck, so a share of the candidate's own score is kept. */
typedef struct {
    int share; /* in percent */
    int offset;
} Blend;

static int blended(Blend blend, int searched) {
    return score_is_decided(searched) ? searched
                                      : searched * (100 - blend.share) / 100 + blend.offset;
}

/* The searched score that blends to a bound, moved by `slack` to be safe from rounding. */
static int unblended(Blend blend, int bound, int slack) {
    int searched = (bound - blend.offset) * 100 / (100 - blend.share) + (blend.share ? slack : 0);
    return score_is_decided(bound) ? bound
                                   : int_clamp(searched, 1 - SCORE_DECIDED, SCORE_DECIDED - 1);
}

int alphabeta_try(SearchThread *thread, const Position *position, int ply, int depth,
                  Candidate candidate, ScoreWindow window, Pv *line) {
    *line = (Pv){1, {candidate.plan}};
    int child_depth = effort_reply_depth(depth);
    bool quiet = child_depth <= 0 && (!candidate.sharp || child_depth < LEAST_DEPTH);
    if (quiet || ply + 1 >= MAX_PLY || thread->shared->ignores_threats)
        return candidate.score;

    Position after;
    int score = 0;
    make_turn(position, &candidate.plan, &after);
    if (score_game_over(thread, &after, ply + 1, &score))
        return -score;
    bool may_draw = search_turns_left(thread->shared, &after) <= child_depth / DEPTHS_PER_TURN;
    const Params *params = &thread->shared->params;
    int share = child_depth <= 0 || may_draw ? 0
                : ply                        ? params->reply_static_share
                                             : params->static_share;
    Blend blend = {share, (candidate.score - candidate.bonus) * share / 100 + candidate.bonus};
    ScoreWindow child = {-unblended(blend, window.beta, 3), -unblended(blend, window.alpha, -3)};
    Pv rest;
    score = -search(thread, (Node){&after, ply + 1, child_depth, child, -SCORE_INFINITE, &rest});
    memcpy(line->plans + 1, rest.plans, rest.count * sizeof *rest.plans);
    line->count += rest.count;
    return blended(blend, score);
}
