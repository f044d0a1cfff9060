#include "search/core/anneal.h"

#include "src/game/core/army.h"

enum { GAIN_LIMIT = 100, GAIN_SCALE = 16, TRIED_SLOTS = 1024 };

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
        moves[count++] = propose(worker, repertoire, occupant, 3).move;
        if (bitboard_has(&position->units, moves[1].to) && !plan_vacates(plan, moves[1].to))
            return false;
        remove_clashes(plan, moves[1]);
    }
    while (plan->count + count > repertoire->room)
        plan_remove(plan, random_below(&worker->random, plan->count));

    /* A relay that moves early may leave the others unable to. */
    bool relay = bits_have(position->armies[position->turn.side].relays,
                           repertoire->movers[proposal.mover].unit);
    bool last = relay == (random_below(&worker->random, 4) != 0);
    int place = last ? plan->count : 0;
    for (int index = 0; index < count; index++)
        plan_insert(plan, place, moves[index]);
    return true;
}

/* Changes a plan, and returns the record of the move that it put in, if any. */
static inline int16_t *mutate(Worker *worker, const Repertoire *repertoire, Plan *plan) {
    int roll = random_below(&worker->random, 100);
    int chosen = plan->count ? random_below(&worker->random, plan->count) : 0;
    if (roll < 3 && plan->count) {
        plan_remove(plan, chosen);
        return NULL;
    }
    bool redirects = roll < 25 && plan->count;
    int mover = redirects ? mover_on(repertoire, plan->moves[chosen].from) : -1;
    Proposal proposal = propose(worker, repertoire, mover, redirects ? 2 : 4);
    Plan changed = *plan;
    if (graft(worker, repertoire, &changed, proposal))
        *plan = changed;
    else
        *proposal.gain =
            (int16_t)(*proposal.gain + (-GAIN_LIMIT * GAIN_SCALE - *proposal.gain) / 8);
    return proposal.gain;
}

Candidate anneal(Worker *worker, const Repertoire *repertoire, Candidate start, int steps,
                 int enough) {
    Candidate best = start;
    Candidate current = start;
    uint16_t tried[TRIED_SLOTS] = {0};
    uint64_t current_key = plan_key(&current.plan);
    uint64_t salt = 0;
    for (int step = 0;
         step < steps && repertoire->count && best.score < enough && !worker_stopped(worker);
         step++) {
        Plan plan = current.plan;
        int16_t *gain = mutate(worker, repertoire, &plan);
        uint64_t key = plan_key(&plan);
        uint16_t *mark = &tried[key % TRIED_SLOTS];
        if (key == current_key || *mark == (uint16_t)((key + salt) >> 48))
            continue;
        *mark = (uint16_t)((key + salt) >> 48);

        int tolerance = 12 * (steps - step) / steps;
        int floor = current.score - random_below(&worker->random, tolerance + 1);
        Candidate next = judge_plan(worker, repertoire->position, repertoire->ply, plan, floor);
        key = plan_key(&next.plan);
        if (gain) {
            int change = key == current_key
                             ? -GAIN_LIMIT
                             : int_clamp(next.score - current.score, -GAIN_LIMIT, GAIN_LIMIT);
            *gain = (int16_t)(*gain + (change * GAIN_SCALE - *gain) / 4);
        }
        if (next.score < floor)
            continue;
        current = next;
        current_key = key;
        if (next.score > best.score)
            best = next;
    }
    return best;
}
