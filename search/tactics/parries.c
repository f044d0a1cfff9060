#include "search/tactics/parries.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/partial_turn.h"
#include "search/tactics/solver.h"
#include "search/tactics/wins.h"
#include "src/game/movegen.h"

enum { MAX_TRIES = 256, KEY_SLOTS = 1024, COST_OF_A_MOVE = 3 };

/* A try's priority: the more moves the enemy's win takes and the fewer the try has used, the nearer
 * it is to safe. The bonuses are for the empty turn, a seed, and a move that spoilt the last win.
 */
enum {
    PER_WINNING_MOVE = 4,
    PER_MOVE_USED = 3,
    EMPTY_BONUS = 100,
    SEED_BONUS = 12,
    SPOILING_BONUS = 4
};

/* A partial turn that loses to `win`. */
typedef struct {
    Plan plan, win;
    int priority;
} Try;

typedef struct {
    const Position *start;
    Side side;
    int *budget;
    Plan *parries;
    int found, most;
    int count;
    Try tries[MAX_TRIES];
    uint16_t seen[KEY_SLOTS];
} ParrySearch;

/* Whether the key is new. It forgets some, which only costs time. */
static bool note_key(ParrySearch *search, uint64_t key) {
    key = random_mix(key);
    uint16_t check = (uint16_t)(key >> 48 | 1);
    bool is_new = search->seen[key % KEY_SLOTS] != check;
    search->seen[key % KEY_SLOTS] = check;
    return is_new;
}

static void add_try(ParrySearch *search, Try try) {
    int slot = search->count;
    if (slot == MAX_TRIES) {
        slot = 0;
        for (int index = 1; index < MAX_TRIES; index++)
            if (search->tries[index].priority < search->tries[slot].priority)
                slot = index;
    } else {
        search->count++;
    }
    search->tries[slot] = try;
}

static Try take_best_try(ParrySearch *search) {
    int best = 0;
    for (int index = 1; index < search->count; index++)
        if (search->tries[index].priority > search->tries[best].priority)
            best = index;
    Try try = search->tries[best];
    search->tries[best] = search->tries[--search->count];
    return try;
}

static bool is_lost(const ParrySearch *search, const Position *position) {
    return outcome_is_win(position->outcome) && position->outcome.winner != search->side;
}

static bool still_wins(const ParrySearch *search, const Position *ended, Plan win) {
    Position after;
    make_turn(ended, &win, &after);
    *search->budget -= win.count;
    return is_lost(search, &after);
}

/* Looks for a new win after a turn. */
static void test_turn(ParrySearch *search, Plan plan, const Position *ended, int bonus) {
    Try try = {.plan = plan};
    int budget = BUDGET_AFTER_A_PARRY;
    bool loses =
        !outcome_is_over(ended->outcome) && wins_find(ended, EFFORT_LOW, &budget, &try.win);
    *search->budget -= BUDGET_AFTER_A_PARRY - budget + 1;
    try.priority = bonus + PER_WINNING_MOVE * try.win.count - PER_MOVE_USED * plan.count;
    if (loses)
        add_try(search, try);
    else if (!is_lost(search, ended) && search->found < search->most)
        search->parries[search->found++] = plan;
}

/* A hash of whom a side's sources light, which changes when a line is cut that may have a twin. */
static uint64_t lights_key(const Position *position, Side side) {
    const Army *army = &position->armies[side];
    uint64_t key = 0;
    for (int index = 0; index < army->relay_count + army->arsenal_count; index++)
        key = key * 0x100000001b3U + position->sources[index][side].lights;
    return key;
}

/* What a move that does not spoil the win by itself may do together with others: reconnect units,
 * support the victim, or cut one of several lines. 0 if none of these. */
static int progress_of(ParrySearch *search, const Try *try, const Position *before,
                       const Position *after, int unit) {
    const Army *army = &after->armies[search->side];
    Side enemy = side_other(search->side);
    UnitSet reconnected = army->online & ~before->armies[search->side].online & ~bit(unit);
    Square target = try->win.target;
    bool supports = target != NO_SQUARE &&
                    bits_have(army_in_line(army, square_row(target), square_column(target),
                                           unit_type(army->kind[unit])->range) &
                                  army->online & ~army->relays,
                              unit);
    uint64_t lights = lights_key(after, enemy);
    bool cuts = lights != lights_key(before, enemy);
    if (!reconnected && !supports && !cuts)
        return 0;
    /* One move of each unit with each effect is enough. */
    uint64_t effect = random_mix(lights + plan_key(&try->plan)) +
                      ((uint64_t)army->online << 8 | (uint64_t)unit << 1 | supports);
    return note_key(search, effect) ? int_min(bits_count(reconnected), 4) + 3 * supports + cuts : 0;
}

static void try_move(ParrySearch *search, const Try *try, const Position *position, Plan ending,
                     int unit, Square to) {
    Position after;
    Position ended;
    position_copy(&after, position);
    make_move(&after, unit, to);
    *search->budget -= COST_OF_A_MOVE;
    if (after.turn.side != search->side) {
        Move raid = {army_square(&position->armies[search->side], unit), to};
        test_turn(search, partial_plan(search->start, position, ending_raid(raid)), &after, 0);
        return;
    }
    Plan plan = partial_plan(search->start, &after, ending);
    if (!note_key(search, plan_key(&plan)))
        return;
    make_turn(&after, &ending, &ended);
    bool retreats = position->turn.must_retreat != NO_SQUARE;
    if (retreats || outcome_is_over(ended.outcome) || !still_wins(search, &ended, try->win)) {
        test_turn(search, plan, &ended, SPOILING_BONUS);
        return;
    }
    int progress = progress_of(search, try, position, &after, unit);
    if (progress)
        add_try(search,
                (Try){plan, try->win,
                      progress + PER_WINNING_MOVE * try->win.count - PER_MOVE_USED * plan.count});
}

static bool is_done(const ParrySearch *search) {
    return search->found == search->most || *search->budget <= 0;
}

static void expand(ParrySearch *search, const Try *try) {
    Position position;
    Plan ending = partial_play(search->start, try->plan, &position);
    if (partial_moves_left(&position) <= ending.count)
        return;
    const Army *army = &position.armies[search->side];
    FOR_EACH_BIT (unit, movegen_ready(&position) & ~ending_units(&position, &ending))
        FOR_EACH_BIT (cell, movegen_destinations(&position, search->side, unit))
            if (!is_done(search))
                try_move(search, try, &position, ending, unit,
                         window_square(army_square(army, unit), cell));
}

int parries_find(const Position *position, ParryQuery query, int *budget, Plan parries[],
                 Plan *stubborn, Plan *win) {
    ParrySearch search;
    search.start = position;
    search.side = position->turn.side;
    search.budget = budget;
    search.parries = parries;
    search.most = query.most;
    search.found = search.count = 0;
    memset(search.seen, 0, sizeof search.seen);
    for (int index = 0; index < query.seed_count && search.found < search.most; index++) {
        Plan played = query.seeds[index];
        Position ended;
        make_turn(position, &played, &ended);
        /* The empty turn comes first, as it has all its moves to spare. */
        test_turn(&search, query.seeds[index], &ended,
                  query.seeds[index].count ? SEED_BONUS : EMPTY_BONUS);
    }
    *stubborn = *win = plan_empty();
    for (int step = 0; step < query.width && search.count && !is_done(&search); step++) {
        Try try = take_best_try(&search);
        if (!step || try.win.count > win->count) {
            *stubborn = try.plan;
            *win = try.win;
        }
        expand(&search, &try);
    }
    return search.found;
}
