#include "search/core/anneal.h"

#include "src/game/core/army.h"

enum {
    GAIN_LIMIT = 100,
    GAIN_SCALE = 16,
    TRIED_SLOTS = 1024,
    FIRST_TOLERANCE = 12, /* the loss that may be kept at the first step */
    DROP_PERCENT = 3,
    REDIRECT_PERCENT = 22
};

/* Of how many random moves the best by experience is taken. */
enum { DRAWS_TO_ADD = 6, DRAWS_TO_REDIRECT = 2, DRAWS_TO_MAKE_WAY = 3 };

void repertoire_init(Repertoire *repertoire, const Position *position, int ply) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    repertoire->position = position;
    repertoire->ply = ply;
    repertoire->room = position->turn.battle ? 0 : MOVES_PER_TURN - position->turn.move_count;
    repertoire->count = 0;
    memset(repertoire->mover_of, -1, sizeof repertoire->mover_of);
    FOR_EACH_BIT (unit, repertoire->room ? army->alive & ~position->moved : 0) {
        Square from = army_square(army, unit);
        Window open = position->map->passable[from] & ~bit(WINDOW_CENTRE) &
                      ~bitboard_window(&position->occupied[side_other(side)], from);
        Window near = open & WINDOW_NEIGHBOURS;
        Window cells = bits_have(army->swift, unit) ? window_spread(near) & open : near;
        if (!cells)
            continue;
        int mover = repertoire->count++;
        repertoire->mover_of[unit] = (int8_t)mover;
        repertoire->movers[mover].from = from;
        repertoire->movers[mover].unit = (uint8_t)unit;
        repertoire->movers[mover].count = 0;
        FOR_EACH_BIT (cell, cells)
            repertoire->movers[mover].cells[repertoire->movers[mover].count++] = (uint8_t)cell;
    }
}

/* A move of the repertoire, with the record of how it has done. */
typedef struct {
    int mover;
    Move move;
    int16_t *gain;
} Proposal;

/* The best by experience of a few random moves: of one mover, or of any if that is negative. */
static inline Proposal propose(Worker *worker, const Repertoire *repertoire, int only_mover,
                               int draws) {
    Side side = repertoire->position->turn.side;
    Proposal best = {0};
    int best_cell = 0;
    for (int draw = 0; draw < draws; draw++) {
        uint64_t dice = random_next(&worker->random);
        int mover = only_mover >= 0 ? only_mover : (int)((dice & 0xffff) * repertoire->count >> 16);
        int cell =
            repertoire->movers[mover].cells[(dice >> 48) * repertoire->movers[mover].count >> 16];
        int16_t *gain = &worker->experience->move_gain[side][repertoire->movers[mover].from][cell];
        if (!best.gain || *gain > *best.gain) {
            best = (Proposal){.mover = mover, .gain = gain};
            best_cell = cell;
        }
    }
    best.move.from = repertoire->movers[best.mover].from;
    best.move.to = window_square(best.move.from, best_cell);
    return best;
}

static inline int mover_on(const Repertoire *repertoire, Square square) {
    const Position *position = repertoire->position;
    int unit = army_unit_at(&position->armies[position->turn.side], square);
    return unit == NO_UNIT ? -1 : repertoire->mover_of[unit];
}

static inline bool plan_vacates(const Plan *plan, Square square) {
    bool vacates = false;
    for (int index = 0; index < plan->count; index++)
        vacates |= plan->moves[index].from == square;
    return vacates;
}

static inline void remove_clashes(Plan *plan, Move move) {
    for (int index = plan->count; index-- > 0;)
        if (plan->moves[index].from == move.from || plan->moves[index].to == move.to)
            plan_remove(plan, index);
}

static inline int16_t *gain_of(const Worker *worker, Side side, Move move) {
    return &worker->experience->move_gain[side][move.from][window_cell_of(move.from, move.to)];
}

/* The worse by experience of two of a plan's moves. */
static inline int weak_move(Worker *worker, Side side, const Plan *plan) {
    int one = random_below(&worker->random, plan->count);
    int other = random_below(&worker->random, plan->count);
    return *gain_of(worker, side, plan->moves[one]) < *gain_of(worker, side, plan->moves[other])
               ? one
               : other;
}

/* Lists the records of the moves that one plan has and the other lacks, and returns their count. */
static inline int gains_only_in(const Worker *worker, Side side, const Plan *plan,
                                const Plan *other, int16_t *gains[MOVES_PER_TURN]) {
    int count = 0;
    for (int index = 0; index < plan->count; index++)
        if (!plan_has(other, plan->moves[index]))
            gains[count++] = gain_of(worker, side, plan->moves[index]);
    return count;
}

static inline void adjust(int16_t *gain, int change) {
    *gain = (int16_t)int_clamp(*gain + change, -2 * GAIN_LIMIT * GAIN_SCALE,
                               2 * GAIN_LIMIT * GAIN_SCALE);
}

/* Takes a plan's score to be the sum of its moves' gains, and shares out what that did not predict:
 * mostly to the moves that came in, since those that went out have been tried more. */
static inline void learn(const Worker *worker, Side side, const Candidate *before,
                         const Candidate *after) {
    int16_t *added[MOVES_PER_TURN];
    int16_t *removed[MOVES_PER_TURN];
    int added_count = gains_only_in(worker, side, &after->plan, &before->plan, added);
    int removed_count = gains_only_in(worker, side, &before->plan, &after->plan, removed);
    int surprise = GAIN_SCALE * int_clamp(after->score - before->score, -GAIN_LIMIT, GAIN_LIMIT);
    for (int index = 0; index < added_count; index++)
        surprise -= *added[index];
    for (int index = 0; index < removed_count; index++)
        surprise += *removed[index];
    for (int index = 0; index < added_count; index++)
        adjust(added[index], surprise / (2 * added_count));
    for (int index = 0; index < removed_count; index++)
        adjust(removed[index], -surprise / (8 * removed_count));
}

/* A move that could not be made is proposed less often. */
static inline void discourage(int16_t *gain) {
    adjust(gain, (-GAIN_LIMIT * GAIN_SCALE - *gain) / 6);
}

/* Puts a move into a plan, in place of any that it clashes with, and with a move that makes way for
 * it if a friend is on its square. False if that cannot be done. */
static inline bool graft(Worker *worker, const Repertoire *repertoire, Plan *plan,
                         Proposal proposal) {
    const Position *position = repertoire->position;
    Move moves[2] = {proposal.move};
    int count = 1;
    remove_clashes(plan, proposal.move);
    if (bitboard_has(&position->units, proposal.move.to) && !plan_vacates(plan, proposal.move.to)) {
        int occupant = mover_on(repertoire, proposal.move.to);
        if (occupant < 0 || repertoire->room < 2)
            return false;
        moves[count++] = propose(worker, repertoire, occupant, DRAWS_TO_MAKE_WAY).move;
        if (bitboard_has(&position->units, moves[1].to) && !plan_vacates(plan, moves[1].to))
            return false;
        remove_clashes(plan, moves[1]);
    }
    while (plan->count + count > repertoire->room)
        plan_remove(plan, weak_move(worker, position->turn.side, plan));

    /* A relay that moves early may leave the others unable to. */
    bool relay = bits_have(position->armies[position->turn.side].relays,
                           repertoire->movers[proposal.mover].unit);
    bool last = relay == (random_below(&worker->random, 4) != 0);
    int place = last ? plan->count : 0;
    for (int index = 0; index < count; index++)
        plan_insert(plan, place, moves[index]);
    return true;
}

/* Changes a plan, and returns the move that it tried to put in; that has no record if there was
 * none. */
static inline Proposal mutate(Worker *worker, const Repertoire *repertoire, Plan *plan) {
    int roll = random_below(&worker->random, 100);
    int chosen = plan->count ? random_below(&worker->random, plan->count) : 0;
    if (roll < DROP_PERCENT && plan->count) {
        plan_remove(plan, chosen);
        return (Proposal){0};
    }
    bool redirects = roll < DROP_PERCENT + REDIRECT_PERCENT && plan->count;
    int mover = redirects ? mover_on(repertoire, plan->moves[chosen].from) : -1;
    Proposal proposal =
        propose(worker, repertoire, mover, redirects ? DRAWS_TO_REDIRECT : DRAWS_TO_ADD);
    Plan changed = *plan;
    if (graft(worker, repertoire, &changed, proposal))
        *plan = changed;
    else
        discourage(proposal.gain);
    return proposal;
}

Candidate anneal(Worker *worker, const Repertoire *repertoire, Candidate start, int steps,
                 int enough) {
    Candidate best = start;
    Candidate current = start;
    uint16_t tried[TRIED_SLOTS] = {0};
    uint64_t current_key = plan_key(&current.plan);
    for (int step = 0;
         step < steps && repertoire->count && best.score < enough && !worker_stopped(worker);
         step++) {
        Plan plan = current.plan;
        Proposal proposal = mutate(worker, repertoire, &plan);
        uint64_t key = plan_key(&plan);
        uint16_t *mark = &tried[key % TRIED_SLOTS];
        if (key == current_key || *mark == key >> 48)
            continue;
        *mark = (uint16_t)(key >> 48);

        int tolerance = FIRST_TOLERANCE * (steps - step) / steps;
        int floor = current.score - random_below(&worker->random, tolerance + 1);
        Candidate next = judge_plan(worker, repertoire->position, repertoire->ply, plan, floor);
        key = plan_key(&next.plan);
        if (proposal.gain && !plan_has(&next.plan, proposal.move))
            discourage(proposal.gain);
        learn(worker, repertoire->position->turn.side, &current, &next);
        if (next.score < floor)
            continue;
        current = next;
        current_key = key;
        if (next.score > best.score)
            best = next;
    }
    return best;
}
