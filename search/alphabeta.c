#include "search/alphabeta.h"

#include "search/effort.h"
#include "search/score.h"
#include "search/turns/make_turn.h"
#include "search/turns/turn_picker.h"

enum { LOST_WIDENING = 4 }; /* a loss is believed only after this many times the usual candidates */

typedef struct {
    const Position *position;
    int ply, depth;
    ScoreWindow window;
    int best;
    Pv *line;
} Node;

/* Searches a candidate, and returns whether the node is done. */
static bool consider(SearchThread *thread, Node *node, Candidate candidate) {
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
                 turn_picker_grow(&picker, thread, 0,
                                  (Annealing){.ply = node->ply,
                                              .steps = thread->shared->params.kill_steps,
                                              .enough = node->window.beta}));
}

static void search_turns(SearchThread *thread, Node *node, const Tactics *tactics,
                         const Plan *hashed) {
    TurnPicker picker;
    turn_picker_init(&picker, node->position, node->ply);
    if (hashed)
        turn_picker_add(&picker, thread, *hashed);
    turn_picker_add_tactics(&picker, thread, tactics, true);

    const Params *params = &thread->shared->params;
    NodeEffort effort = effort_at(params, node->ply, node->depth);
    int enough = node->window.beta + (effort.looks_ahead ? params->beta_margin : 0);
    Annealing annealing = {.ply = node->ply,
                           .steps = effort.steps,
                           .enough = int_min(enough, SCORE_DECIDED),
                           .against_killers = effort.looks_ahead};
    /* A seed that seems good enough is tried as it is. */
    if (picker.count && picker.seeds[0].score >= node->window.beta &&
        consider(thread, node, picker.seeds[0]))
        return;
    uint64_t previous = 0;
    for (int index = 0; index < effort.width + (tactics->killed != 0) ||
                        (node->best <= -SCORE_DECIDED && index < effort.width * LOST_WIDENING);
         index++) {
        Candidate candidate = turn_picker_grow(&picker, thread, index, annealing);
        uint64_t key = plan_key(&candidate.plan);
        if ((index == 0 || key != previous) && consider(thread, node, candidate))
            return;
        previous = plan_key(&node->line->plans[0]);
    }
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

static int search(SearchThread *thread, Node node) {
    *node.line = (Pv){0, {plan_empty()}};
    thread->deepest = int_max(thread->deepest, node.ply + 1);
    uint64_t key = key_of(thread, node.position);
    TtEntry entry;
    bool hashed = node.depth > 0 && tt_probe(thread->shared->table, key, &entry);
    if (hashed && settles(&entry, &node))
        return shift_decided(entry.score, -node.ply);

    Tactics tactics;
    solver_solve(node.position,
                 (SolverQuery){~(UnitSet)0, node.depth > 0 ? EFFORT_NORMAL : EFFORT_GLANCE,
                               node.depth > 0 ? AIM_ALL : AIM_BEST_KILL},
                 &tactics);
    if (tactics.wins) {
        *node.line = (Pv){1, {tactics.win}};
        return SCORE_WIN - node.ply - 1;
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
    int child_depth = effort_reply_depth(ply, depth);
    bool quiet = child_depth <= 0 && (!candidate.sharp || child_depth < LEAST_DEPTH);
    if (quiet || ply + 1 >= MAX_PLY || thread->shared->ignores_threats)
        return candidate.score;

    Position after;
    int score = 0;
    make_turn(position, &candidate.plan, &after);
    if (score_game_over(thread, &after, ply + 1, &score))
        return -score;
    bool may_draw = search_turns_left(thread->shared, &after) <= child_depth / DEPTHS_PER_TURN;
    int share = child_depth > 0 && !may_draw ? thread->shared->params.static_share : 0;
    Blend blend = {share, (candidate.score - candidate.bonus) * share / 100 + candidate.bonus};
    ScoreWindow child = {-unblended(blend, window.beta, 3), -unblended(blend, window.alpha, -3)};
    Pv rest;
    score = -search(thread, (Node){&after, ply + 1, child_depth, child, -SCORE_INFINITE, &rest});
    memcpy(line->plans + 1, rest.plans, rest.count * sizeof *rest.plans);
    line->count += rest.count;
    return blended(blend, score);
}
