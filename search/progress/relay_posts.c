#include "search/progress/relay_posts.h"

#include "src/base/random.h"
#include "src/game/army.h"

/* Costs, in half turns of a relay's walk. */
enum { DANGER_RANGE = 4, BLUR = 10 };

typedef struct {
    const Position *position;
    Bitboard blockers;
    /* How near the lines from each square come to the goal, and to the middle of the army. */
    uint8_t goal_gap[SQUARES], army_gap[SQUARES];
    int16_t cost[MOST_POSTS][SQUARES]; /* for each relay, of taking up each post */
    Posts best;
    int least_cost;
} PostSearch;

static void light_from(const PostSearch *search, Square source, Bitboard *lit) {
    bitboard_add(lit, source);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int step = 1; step <= search->position->map->sight[source][direction]; step++) {
            Square square = (Square)(source + step * direction_step(direction));
            if (bitboard_has(&search->blockers, square))
                break;
            bitboard_add(lit, square);
        }
}

/* The least of `distances` along any line from each square. */
static void measure_gaps(const PostSearch *search, const uint8_t distances[SQUARES],
                         uint8_t gaps[SQUARES]) {
    memcpy(gaps, distances, SQUARES);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = direction_step(direction);
        uint8_t along[SQUARES] = {0};
        for (int index = 0; index < SQUARES; index++) {
            int square = step < 0 ? index : SQUARES - 1 - index;
            bool open = search->position->map->sight[square][direction] &&
                        !bitboard_has(&search->blockers, (Square)(square + step));
            along[square] =
                (uint8_t)int_min(distances[square], open ? along[square + step] : UINT8_MAX);
            gaps[square] = (uint8_t)int_min(gaps[square], along[square]);
        }
    }
}

/* The square of the fighter that is nearest to the rest of them. */
static Square middle_of(const Distances *distances, const Army *army, UnitSet fighters) {
    Square middle = army_square(army, bits_first(army->alive));
    int least = INT32_MAX;
    FOR_EACH_BIT (unit, fighters) {
        int sum = 0;
        FOR_EACH_BIT (other, fighters)
            sum += distances->walk[army_square(army, unit)][army_square(army, other)];
        middle = sum < least ? army_square(army, unit) : middle;
        least = int_min(least, sum);
    }
    return middle;
}

static void price_posts(PostSearch *search, const Distances *distances, uint64_t variety) {
    const Army *army = &search->position->armies[search->position->turn.side];
    const Army *enemy = &search->position->armies[side_other(search->position->turn.side)];
    for (int square = 0; square < SQUARES; square++) {
        UnitSet near = army_within(enemy, square_row((Square)square), square_column((Square)square),
                                   DANGER_RANGE);
        int cost = int_min(bits_count(near & enemy->online & ~enemy->relays), 4) * 6 +
                   (variety ? (int)(random_mix(variety * SQUARES + (uint64_t)square) % BLUR) : 0);
        for (int index = 0; index < search->best.count; index++) {
            int relay = search->best.relays[index];
            search->cost[index][square] =
                (int16_t)(cost + distances->walk[army_square(army, relay)][square] *
                                     (2 - bits_have(army->swift, relay)));
        }
    }
}

typedef struct {
    int cost, goal_gap, army_gap;
} Chain;

static Chain chain_with(const PostSearch *search, Chain chain, int source, int cost) {
    return (Chain){chain.cost + cost, int_min(chain.goal_gap, search->goal_gap[source]),
                   int_min(chain.army_gap, search->army_gap[source])};
}

static void consider(PostSearch *search, Chain chain, int relay, Square first, Square second) {
    int cost = chain.cost + 6 * chain.goal_gap + 4 * int_max(chain.army_gap - 1, 0);
    if (cost >= search->least_cost)
        return;
    search->least_cost = cost;
    search->best.squares[relay] = first;
    search->best.squares[!relay] = second;
}

/* Tries a relay on a square that an arsenal lights, and the other, if any, on each that is then
 * lit. */
static void try_first_post(PostSearch *search, Chain arsenals, int relay, Square first) {
    Chain chain = chain_with(search, arsenals, first, search->cost[relay][first]);
    if (search->best.count == 1)
        consider(search, chain, relay, first, NO_SQUARE);
    if (search->best.count == 1 || chain.cost >= search->least_cost)
        return;
    Bitboard lit = search->best.lit;
    light_from(search, first, &lit);
    for (int second = 0; second < SQUARES; second++)
        if (bitboard_has(&lit, (Square)second) && second != first)
            consider(search, chain_with(search, chain, second, search->cost[!relay][second]), relay,
                     first, (Square)second);
}

void posts_choose(Posts *posts, const Distances *distances, const Position *position,
                  const uint8_t to_goal[SQUARES], UnitSet units, uint64_t variety) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    PostSearch search = {.position = position, .least_cost = INT32_MAX};
    FOR_EACH_BIT (unit, enemy->alive & enemy->troops)
        bitboard_add(&search.blockers, army_square(enemy, unit));
    FOR_EACH_BIT (relay, units & army->relays)
        if (search.best.count < MOST_POSTS)
            search.best.relays[search.best.count++] = relay;
    measure_gaps(&search, to_goal, search.goal_gap);
    measure_gaps(&search, distances->walk[middle_of(distances, army, units & ~army->relays)],
                 search.army_gap);
    price_posts(&search, distances, variety);

    Chain arsenals = {0, UNREACHABLE, UNREACHABLE};
    for (int index = 0; index < army->arsenal_count && rules_have(position->rules, RULE_NETWORKS);
         index++) {
        Square arsenal = position_arsenal(position, side, index)->square;
        arsenals = chain_with(&search, arsenals, arsenal, 0);
        light_from(&search, arsenal, &search.best.lit);
    }
    for (int relay = 0; relay < search.best.count; relay++)
        for (int first = 0; first < SQUARES; first++)
            if (bitboard_has(&search.best.lit, (Square)first))
                try_first_post(&search, arsenals, relay, (Square)first);
    *posts = search.best;
    posts->count = search.least_cost == INT32_MAX ? 0 : posts->count;
    for (int index = 0; index < posts->count; index++)
        light_from(&search, posts->squares[index], &posts->lit);
}
