#include "search/turns/mutate.h"

#include "search/tactics/capture_search.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"
#include "src/game/army.h"

void move_pool_init(MovePool *pool, const Position *position) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    pool->position = position;
    pool->room = position->turn.battle ? 0 : MOVES_PER_TURN - position->turn.move_count;
    pool->count = 0;
    memset(pool->mover_of, -1, sizeof pool->mover_of);
    FOR_EACH_BIT (unit, pool->room ? army->alive & ~position->moved : 0) {
        Square from = army_square(army, unit);
        Window open = position->map->passable[from] & ~bit(WINDOW_CENTRE) &
                      ~bitboard_window(&position->occupied[side_other(side)], from);
        Window near = open & WINDOW_NEIGHBOURS;
        Window cells = bits_have(army->swift, unit) ? window_spread(near) & open : near;
        if (!cells)
            continue;
        pool->mover_of[unit] = (int8_t)pool->count;
        Mover *mover = &pool->movers[pool->count++];
        *mover = (Mover){.from = from, .unit = (uint8_t)unit};
        FOR_EACH_BIT (cell, cells)
            mover->cells[mover->count++] = (uint8_t)cell;
    }
}

/* The most promising of a few random moves: of one mover, or of any if that is negative. */
static inline Move propose(Mutator *mutator, const MovePool *pool, int only_mover, int draws) {
    enum { CELL_BITS = 5, MOVER_BITS = 5 };
    Side side = pool->position->turn.side;
    /* The promise is packed into the high bits, over the mover and the cell, so that no branch is
     * needed. */
    int best = INT32_MIN;
    for (int draw = 0; draw < draws; draw++) {
        uint64_t dice = random_next(&mutator->random);
        int index = only_mover >= 0 ? only_mover : (int)((dice & 0xffff) * pool->count >> 16);
        const Mover *mover = &pool->movers[index];
        int cell = mover->cells[(dice >> 48) * mover->count >> 16];
        int gain = mutator->history.gain[side][mover->from][cell];
        int promise = gain + !gain * OPTIMISM * GAIN_SCALE +
                      mutator->history.prior[side][mover->unit][cell] * PRIOR_WEIGHT / 16;
        best =
            int_max(best, promise * (1 << (MOVER_BITS + CELL_BITS)) + (index << CELL_BITS) + cell);
    }
    Square from = pool->movers[(uint32_t)best >> CELL_BITS & (bit(MOVER_BITS) - 1)].from;
    return (Move){from, window_square(from, (int)((uint32_t)best & (bit(CELL_BITS) - 1)))};
}

static inline int mover_on(const MovePool *pool, Square square) {
    const Position *position = pool->position;
    int unit = army_unit_at(&position->armies[position->turn.side], square);
    return unit == NO_UNIT ? -1 : pool->mover_of[unit];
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

void mutate_remove(Mutator *mutator, Side side, Plan *plan, int draws) {
    int worst = INT32_MAX; /* the gain in the high bits, and the place in the low */
    uint64_t dice = random_next(&mutator->random);
    for (int draw = 0; draw < draws; draw++, dice >>= 16) {
        int place = (int)((dice & 0xffff) * plan->count >> 16);
        worst =
            int_min(worst, *history_of(&mutator->history, side, plan->moves[place]) * 8 + place);
    }
    plan_remove(plan, (int)((uint32_t)worst % 8));
}

/* A relay that moves early may leave the others unable to. */
static inline int place_for(Mutator *mutator, const Position *position, const Plan *plan,
                            Move move) {
    const Army *army = &position->armies[position->turn.side];
    bool relay = army_at(army, move.from) & army->relays;
    return relay == (random_below(&mutator->random, MOVES_PER_ODD_PLACE) != 0) ? plan->count : 0;
}

void mutate_insert(Mutator *mutator, const Position *position, Plan *plan, Move move) {
    plan_insert(plan, place_for(mutator, position, plan, move), move);
}

/* Puts a move into a plan, in place of any that it clashes with, and with a move that makes way for
 * it if a friend is on its square. False if that cannot be done. */
static inline bool add_move(Mutator *mutator, const MovePool *pool, Plan *plan, Move move) {
    const Position *position = pool->position;
    Move moves[2] = {move};
    int count = 1;
    remove_clashes(plan, move);
    if (is_blocked(position, plan, move.to)) {
        int occupant = mover_on(pool, move.to);
        if (occupant < 0 || pool->room < 2)
            return false;
        moves[count++] = propose(mutator, pool, occupant, DRAWS_TO_MAKE_WAY);
        if (is_blocked(position, plan, moves[1].to))
            return false;
        remove_clashes(plan, moves[1]);
    }
    while (plan->count + count > pool->room)
        mutate_remove(mutator, position->turn.side, plan, DRAWS_TO_REMOVE);
    int place = place_for(mutator, position, plan, move);
    for (int index = 0; index < count; index++)
        plan_insert(plan, place, moves[index]);
    return true;
}

bool mutate(Mutator *mutator, const MovePool *pool, Plan *plan, Move *added) {
    int roll = plan->count ? random_below(&mutator->random, 100) : 100;
    if (roll < DROP_SHARE) {
        plan_remove(plan, random_below(&mutator->random, plan->count));
        return false;
    }
    if (roll < DROP_SHARE + REDIRECT_SHARE) {
        Square from = plan->moves[random_below(&mutator->random, plan->count)].from;
        *added = propose(mutator, pool, mover_on(pool, from), DRAWS_TO_REDIRECT);
    } else {
        *added = propose(mutator, pool, -1, DRAWS_TO_ADD);
    }
    Plan changed = *plan;
    if (add_move(mutator, pool, &changed, *added))
        *plan = changed;
    else
        history_discourage(&mutator->history, pool->position->turn.side, *added);
    return true;
}

/* Plays the retreat that is owed and some of a plan's other moves, but leaves room for one. */
static void play_some(Mutator *mutator, const Position *start, const Plan *plan,
                      Position *position) {
    int percent = random_below(&mutator->random, MOST_KEPT_SHARE);
    position_copy(position, start);
    for (int index = 0; index < plan->count && position->turn.move_count + 1 < MOVES_PER_TURN;
         index++) {
        Position after;
        bool kept = position->turn.must_retreat != NO_SQUARE ||
                    random_below(&mutator->random, 100) < percent;
        if (kept && make_turn_extend(start, position, plan->moves[index], &after) &&
            after.turn.side == start->turn.side)
            position_copy(position, &after);
    }
}

void mutate_attack(Mutator *mutator, const MovePool *pool, Plan *plan) {
    const Position *start = pool->position;
    if (plan->target == NO_SQUARE)
        return;
    Position position;
    play_some(mutator, start, plan, &position);
    CaptureQuery query = {army_unit_at(&start->armies[side_other(start->turn.side)], plan->target),
                          EFFORT_LOW, GOAL_KILL, random_next(&mutator->random)};
    int budget = ATTACK_BUDGET;
    Plan kill;
    if (position.turn.must_retreat != NO_SQUARE ||
        capture_search(start, &position, query, &budget, &kill) != CAPTURE_KILLS)
        return;
    for (int index = plan->count; index-- > 0 && kill.count < pool->room;) {
        Plan longer = kill;
        remove_clashes(&longer, plan->moves[index]);
        if (longer.count == kill.count)
            plan_insert(&kill, kill.count, plan->moves[index]);
    }
    *plan = kill;
}
