#include "search/core/mutate.h"

#include "src/game/core/army.h"

enum { DROP_PERCENT = 3, REDIRECT_PERCENT = 12 };

/* Of how many random moves the best by experience is taken, or the worst. */
enum { DRAWS_TO_ADD = 6, DRAWS_TO_REDIRECT = 2, DRAWS_TO_MAKE_WAY = 3, DRAWS_TO_REMOVE = 4 };

/* With the draws to remove, these add 6 points to the best turn in 400 nodes, over 1,000 positions.
 */
enum { CURIOSITY = 15 * GAIN_SCALE, CURIOSITY_AT_THE_FRONT = 40 * GAIN_SCALE, FRONT_RANGE = 4 };

void repertoire_init(Repertoire *repertoire, const Position *position) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    repertoire->position = position;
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
        bool at_front = army_within(enemy, army->row[unit], army->column[unit], FRONT_RANGE);
        repertoire->mover_of[unit] = (int8_t)repertoire->count;
        Mover *mover = &repertoire->movers[repertoire->count++];
        *mover = (Mover){.from = from,
                         .unit = (uint8_t)unit,
                         .curiosity = at_front ? CURIOSITY_AT_THE_FRONT : CURIOSITY};
        FOR_EACH_BIT (cell, cells)
            mover->cells[mover->count++] = (uint8_t)cell;
    }
}

/* The most promising of a few random moves: of one mover, or of any if that is negative. */
static inline Move propose(Worker *worker, const Repertoire *repertoire, int only_mover,
                           int draws) {
    enum { CELL_BITS = 5, MOVER_BITS = 5 };
    Side side = repertoire->position->turn.side;
    int best =
        INT32_MIN; /* the promise above the mover and the cell, so that no branch is needed */
    for (int draw = 0; draw < draws; draw++) {
        uint64_t dice = random_next(&worker->random);
        int index = only_mover >= 0 ? only_mover : (int)((dice & 0xffff) * repertoire->count >> 16);
        const Mover *mover = &repertoire->movers[index];
        int cell = mover->cells[(dice >> 48) * mover->count >> 16];
        int gain = worker->experience->gain[side][mover->from][cell];
        int promise = gain + !gain * mover->curiosity;
        best =
            int_max(best, promise * (1 << (MOVER_BITS + CELL_BITS)) + (index << CELL_BITS) + cell);
    }
    Square from = repertoire->movers[(uint32_t)best >> CELL_BITS & (bit(MOVER_BITS) - 1)].from;
    return (Move){from, window_square(from, (int)((uint32_t)best & (bit(CELL_BITS) - 1)))};
}

static inline int mover_on(const Repertoire *repertoire, Square square) {
    const Position *position = repertoire->position;
    int unit = army_unit_at(&position->armies[position->turn.side], square);
    return unit == NO_UNIT ? -1 : repertoire->mover_of[unit];
}

static inline bool is_blocked(const Position *position, const Plan *plan, Square square) {
    bool blocked = bitboard_has(&position->units, square);
    for (int index = 0; index < plan->count; index++)
        blocked &= plan->moves[index].from != square;
    return blocked;
}

static inline void remove_clashes(Plan *plan, Move move) {
    for (int index = plan->count; index-- > 0;)
        if (plan->moves[index].from == move.from || plan->moves[index].to == move.to)
            plan_remove(plan, index);
}

static inline void remove_weak_move(Worker *worker, Side side, Plan *plan) {
    int worst = INT32_MAX; /* the gain above the place */
    uint64_t dice = random_next(&worker->random);
    for (int draw = 0; draw < DRAWS_TO_REMOVE; draw++, dice >>= 16) {
        int place = (int)((dice & 0xffff) * plan->count >> 16);
        worst = int_min(worst,
                        *experience_of(worker->experience, side, plan->moves[place]) * 8 + place);
    }
    plan_remove(plan, (int)((uint32_t)worst % 8));
}

/* Puts a move into a plan, in place of any that it clashes with, and with a move that makes way for
 * it if a friend is on its square. False if that cannot be done. */
static inline bool graft(Worker *worker, const Repertoire *repertoire, Plan *plan, Move move) {
    const Position *position = repertoire->position;
    const Army *army = &position->armies[position->turn.side];
    Move moves[2] = {move};
    int count = 1;
    remove_clashes(plan, move);
    if (is_blocked(position, plan, move.to)) {
        int occupant = mover_on(repertoire, move.to);
        if (occupant < 0 || repertoire->room < 2)
            return false;
        moves[count++] = propose(worker, repertoire, occupant, DRAWS_TO_MAKE_WAY);
        if (is_blocked(position, plan, moves[1].to))
            return false;
        remove_clashes(plan, moves[1]);
    }
    while (plan->count + count > repertoire->room)
        remove_weak_move(worker, position->turn.side, plan);

    /* A relay that moves early may leave the others unable to. */
    bool relay = army_at(army, move.from) & army->relays;
    bool last = relay == (random_below(&worker->random, 4) != 0);
    int place = last ? plan->count : 0;
    for (int index = 0; index < count; index++)
        plan_insert(plan, place, moves[index]);
    return true;
}

bool mutate(Worker *worker, const Repertoire *repertoire, Plan *plan, Move *added) {
    int roll = plan->count ? random_below(&worker->random, 100) : 100;
    if (roll < DROP_PERCENT) {
        plan_remove(plan, random_below(&worker->random, plan->count));
        return false;
    }
    if (roll < DROP_PERCENT + REDIRECT_PERCENT) {
        Square from = plan->moves[random_below(&worker->random, plan->count)].from;
        *added = propose(worker, repertoire, mover_on(repertoire, from), DRAWS_TO_REDIRECT);
    } else {
        *added = propose(worker, repertoire, -1, DRAWS_TO_ADD);
    }
    Plan changed = *plan;
    if (graft(worker, repertoire, &changed, *added))
        *plan = changed;
    else
        experience_discourage(worker->experience, repertoire->position->turn.side, *added);
    return true;
}
