#include "search/progress/progress.h"

#include "search/progress/relay_posts.h"

/* Leads, with 100 for an infantry. */
enum { BEHIND = -60, WINNING = 400 };

enum { URGENT_TURNS = 60, MOST_STALLED_TURNS = 4, ABANDONED_RANGE = 3 };

/* How many steps further than it is a goal is taken to be. */
enum { ARSENAL_DETOUR = 4, UNIT_DETOUR_WHEN_WINNING = 6, ABANDONED_DETOUR = 20 };

/* Against an enemy that stands still, the bonus of a stand-off grows so much faster and further. */
enum { IDLE_PACE = 2, IDLE_RAMPS = 3 };

/* The cost of a step on a route: onto a lit square, a dark one, or an enemy. After a setback the
 * enemy is taken to hold its squares, so that a pass which it blocks is gone round. */
enum { LIT_STEP = 2, DARK_STEP = 3, ENEMY_STEP = 12, HELD_STEP = 42 };

enum { VANGUARD = 6, RAIDERS_MARGIN = 3, RAIDER_WEIGHT = 3, RELAY_WEIGHT = 3 * LIT_STEP };

enum { SIXTHS = 6 }; /* of a step, in a mean distance */

typedef struct {
    Square square;
    int radius; /* within which a fighter has arrived */
} Goal;

/* Up to `count` of the units, those with the least costs. */
static UnitSet cheapest(UnitSet units, const int costs[MAX_UNITS], int count) {
    UnitSet left = units;
    for (; left && count > 0; count--) {
        int best = bits_first(left);
        FOR_EACH_BIT (unit, left)
            best = costs[unit] < costs[best] ? unit : best;
        left &= ~bit(best);
    }
    return units & ~left;
}

/* The nearest fighters that can move, about as many as an attack takes. */
static UnitSet vanguard(const Army *army, const uint8_t walks[SQUARES]) {
    UnitSet fighters = army->online & ~army->relays;
    int costs[MAX_UNITS] = {0};
    FOR_EACH_BIT (unit, army->alive)
        costs[unit] = walks[army_square(army, unit)];
    return cheapest(fighters ? fighters : army->alive, costs, VANGUARD);
}

/* The fighters that would arrive first, and enough of them to outnumber the enemy. With five moves
 * a turn, a whole army is slow. */
static UnitSet raiders(const Army *army, const Army *enemy, const uint8_t walks[SQUARES]) {
    enum { RECONNECTING = 8 };
    int half_turns[MAX_UNITS] = {0};
    FOR_EACH_BIT (unit, army->alive)
        half_turns[unit] = walks[army_square(army, unit)] * (2 - bits_have(army->swift, unit)) +
                           RECONNECTING * !bits_have(army->online, unit);
    return cheapest(army->alive & ~army->relays, half_turns,
                    bits_count(enemy->online & ~enemy->relays) + RAIDERS_MARGIN);
}

static int mean_distance(const Army *army, UnitSet units, const uint8_t walks[SQUARES]) {
    int sum = 0;
    FOR_EACH_BIT (unit, units)
        sum += walks[army_square(army, unit)];
    return sum * SIXTHS / int_max(bits_count(units), 1);
}

typedef struct {
    const Distances *distances;
    const Army *army;
    const ProgressMemory *memory;
    Goal best;
    int least_cost;
} GoalSearch;

static void consider(GoalSearch *search, Goal goal, int detour) {
    for (int index = 0; index < int_min(search->memory->setbacks, ABANDONED_GOALS); index++)
        if (square_distance(goal.square, search->memory->abandoned[index]) <= ABANDONED_RANGE)
            detour += ABANDONED_DETOUR;
    const uint8_t *walks = search->distances->walk[goal.square];
    int cost = mean_distance(search->army, vanguard(search->army, walks), walks) + SIXTHS * detour;
    if (cost < search->least_cost) {
        search->least_cost = cost;
        search->best = goal;
    }
}

/* An enemy unit or an arsenal. A side that is winning prefers what ends the game. */
static Goal choose_goal(const Distances *distances, const Position *root, bool winning,
                        const ProgressMemory *memory) {
    Side other = side_other(root->turn.side);
    const Army *enemy = &root->armies[other];
    GoalSearch search = {distances, &root->armies[root->turn.side], memory, {0}, INT32_MAX};
    FOR_EACH_BIT (unit, enemy->alive) {
        int detour = bits_have(enemy->online, unit) ? UNIT_DETOUR_WHEN_WINNING : ABANDONED_DETOUR;
        consider(&search, (Goal){army_square(enemy, unit), 2}, winning ? detour : 0);
    }
    if (rules_have(root->rules, RULE_NETWORKS))
        for (int index = 0; index < enemy->arsenal_count; index++)
            consider(&search, (Goal){position_arsenal(root, other, index)->square, 0},
                     winning ? 0 : ARSENAL_DETOUR);
    return search.best;
}

/* The cost of the cheapest way to the goal from each square. */
static void find_route(uint8_t route[SQUARES], const Position *root, Goal goal, const Bitboard *lit,
                       bool held) {
    enum { QUEUE_SIZE = 512 };
    const Bitboard *enemies = &root->occupied[side_other(root->turn.side)];
    Square queue[QUEUE_SIZE] = {goal.square};
    bool queued[SQUARES] = {false};
    memset(route, UINT8_MAX, SQUARES);
    route[goal.square] = 0;
    for (unsigned head = 0, tail = 1; head != tail; head++) {
        Square square = queue[head % QUEUE_SIZE];
        queued[square] = false;
        int cost = bitboard_has(lit, square) ? LIT_STEP : DARK_STEP;
        bool in_the_way = bitboard_has(enemies, square) && square != goal.square;
        cost = in_the_way ? ENEMY_STEP : cost;
        cost = square_distance(square, goal.square) < goal.radius ? 0 : cost;
        cost = route[square] + (in_the_way && held ? HELD_STEP : cost);
        FOR_EACH_BIT (cell, root->map->passable[square] & WINDOW_NEIGHBOURS) {
            Square next = window_square(square, cell);
            if (cost >= route[next])
                continue;
            route[next] = (uint8_t)cost;
            if (!queued[next])
                queue[tail++ % QUEUE_SIZE] = next;
            queued[next] = true;
        }
    }
}

/* The steps to a square from each, for units that have to go round the enemy's. */
static void find_detours(uint8_t walks[SQUARES], const Position *root, Square goal) {
    find_route(walks, root, (Goal){goal, 0}, &(Bitboard){{0}}, true);
    for (int square = 0; square < SQUARES; square++)
        walks[square] /= DARK_STEP;
}

/* Returns whether this is the turn's first search. */
static bool count_quiet_turn(ProgressMemory *memory, const Position *root) {
    int pieces = 0;
    for (const Army *army = root->armies; army < root->armies + SIDES; army++)
        pieces += army_pieces(army);
    int64_t turns = root->turn.number - memory->turn_number;
    if (pieces != memory->pieces || turns < 0 || turns > SIDES)
        *memory = (ProgressMemory){.pieces = pieces};
    else
        memory->quiet_turns += turns > 0 && memory->quiet_turns < INT16_MAX;
    const Bitboard *enemies = &root->occupied[side_other(root->turn.side)];
    bool idle = memcmp(enemies, &memory->enemy_squares, sizeof *enemies) == 0;
    memory->idle_turns = idle ? int_min(memory->idle_turns + (turns > 0), memory->quiet_turns) : 0;
    memory->enemy_squares = *enemies;
    memory->turn_number = root->turn.number;
    return turns != 0;
}

/* Gives up a goal that gets no nearer. */
static void note_distance(ProgressMemory *memory, Square goal, int distance) {
    if (!memory->nearest || distance < memory->nearest) {
        memory->nearest = int_max(distance, 1);
        memory->stalled_turns = 0;
    } else if (++memory->stalled_turns == MOST_STALLED_TURNS) {
        memory->abandoned[memory->setbacks++ % ABANDONED_GOALS] = goal;
        memory->nearest = 0;
    }
}

static int full_bonus(const Position *root, ProgressQuery query, const ProgressMemory *memory) {
    bool urgent = query.turn_limit && query.turn_limit - root->turn.number < URGENT_TURNS;
    int turns = memory->quiet_turns + query.quiet_turns - PROGRESS_DELAY;
    if (query.lead >= WINNING || (urgent && query.lead > 100))
        turns += PROGRESS_DELAY + PROGRESS_RAMP / 2;
    bool holds_back = query.lead < BEHIND && memory->idle_turns < IDLE_DELAY;
    turns = holds_back ? 0 : int_clamp(turns, 0, PROGRESS_RAMP);
    return PROGRESS_BONUS * turns * query.infantry / (100 * PROGRESS_RAMP);
}

/* The net can like a stand-off by more than the usual bonus, and would keep it for ever. Far ahead
 * that is so at once, since training hardly tells one won position from another. */
static int stand_off_bonus(ProgressQuery query, const ProgressMemory *memory) {
    int turns = memory->quiet_turns - PROGRESS_DELAY - PROGRESS_RAMP;
    if (query.lead > WINNING)
        turns = int_max(turns, memory->quiet_turns * (query.lead - WINNING) / WINNING);
    int idle = IDLE_PACE * (memory->idle_turns - IDLE_DELAY);
    turns = int_max(int_clamp(turns, 0, PROGRESS_RAMP), int_min(idle, IDLE_RAMPS * PROGRESS_RAMP));
    return STAND_OFF_BONUS * turns * query.infantry / (100 * PROGRESS_RAMP);
}

static void send(Progress *progress, const Army *army, int unit, const uint8_t *distances,
                 int weight) {
    progress->units[unit].distances = distances;
    progress->units[unit].start = distances[army_square(army, unit)];
    progress->units[unit].weight = weight;
}

void progress_init(Progress *progress, const Position *root, ProgressQuery query,
                   ProgressMemory *memory) {
    bool new_turn = count_quiet_turn(memory, root);
    progress->most = progress->most_at_risk = full_bonus(root, query, memory);
    if (!progress->most)
        return;
    progress->most += stand_off_bonus(query, memory);
    const Army *army = &root->armies[root->turn.side];
    const Army *enemy = &root->armies[side_other(root->turn.side)];
    bool winning = query.lead >= WINNING;
    Goal goal = choose_goal(query.distances, root, winning, memory);
    bool held = memory->setbacks > 0;
    uint8_t detours[SQUARES];
    if (held)
        find_detours(detours, root, goal.square);
    const uint8_t *walks = held ? detours : query.distances->walk[goal.square];
    UnitSet ahead = winning ? raiders(army, enemy, walks) : 0;
    Posts posts;
    posts_choose(&posts, query.distances, root, walks,
                 ahead ? army->alive & (ahead | army->relays) : army->alive,
                 (uint64_t)memory->setbacks);
    find_route(progress->route, root, goal, &posts.lit, held);

    progress->side = root->turn.side;
    progress->targets = army_pieces(enemy);
    progress->full_speed = 2 * MOVES_PER_TURN * LIT_STEP * (ahead ? 2 : 1);
    progress->full_retreat = MOVES_PER_TURN * LIT_STEP;
    FOR_EACH_BIT (unit, army->alive)
        send(progress, army, unit, progress->route,
             bits_have(ahead, unit) ? RAIDER_WEIGHT : !bits_have(army->relays, unit));
    int distance = mean_distance(army, ahead ? ahead : vanguard(army, walks), walks);
    for (int index = 0; index < posts.count; index++) {
        int relay = posts.relays[index];
        send(progress, army, relay, query.distances->walk[posts.squares[index]], RELAY_WEIGHT);
        distance += SIXTHS * progress->units[relay].start / 2;
    }
    if (new_turn)
        note_distance(memory, goal.square, distance);
}
