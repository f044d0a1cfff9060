#include "search/campaign/posts.h"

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
} Survey;

static void light_from(const Survey *survey, Square source, Bitboard *lit) {
    bitboard_add(lit, source);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int step = 1; step <= survey->position->map->sight[source][direction]; step++) {
            Square square = (Square)(source + step * direction_step(direction));
            if (bitboard_has(&survey->blockers, square))
                break;
            bitboard_add(lit, square);
        }
}

/* The least of `distances` along any line from each square. */
static void chart_gaps(const Survey *survey, const uint8_t distances[SQUARES],
                       uint8_t gaps[SQUARES]) {
    memcpy(gaps, distances, SQUARES);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = direction_step(direction);
        uint8_t along[SQUARES] = {0};
        for (int index = 0; index < SQUARES; index++) {
            int square = step < 0 ? index : SQUARES - 1 - index;
            bool open = survey->position->map->sight[square][direction] &&
                        !bitboard_has(&survey->blockers, (Square)(square + step));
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

static void price_posts(Survey *survey, const Distances *distances, uint64_t variety) {
    const Army *army = &survey->position->armies[survey->position->turn.side];
    const Army *enemy = &survey->position->armies[side_other(survey->position->turn.side)];
    for (int square = 0; square < SQUARES; square++) {
        UnitSet near = army_within(enemy, square_row((Square)square), square_column((Square)square),
                                   DANGER_RANGE);
        int cost = int_min(bits_count(near & enemy->online & ~enemy->relays), 4) * 6 +
                   (variety ? (int)(random_mix(variety * SQUARES + (uint64_t)square) % BLUR) : 0);
        for (int index = 0; index < survey->best.count; index++) {
            int relay = survey->best.relays[index];
            survey->cost[index][square] =
                (int16_t)(cost + distances->walk[army_square(army, relay)][square] *
                                     (2 - bits_have(army->swift, relay)));
        }
    }
}

typedef struct {
    int cost, goal_gap, army_gap;
} Chain;

static Chain chain_with(const Survey *survey, Chain chain, int source, int cost) {
    return (Chain){chain.cost + cost, int_min(chain.goal_gap, survey->goal_gap[source]),
                   int_min(chain.army_gap, survey->army_gap[source])};
}

static void consider(Survey *survey, Chain chain, int relay, Square first, Square second) {
    int cost = chain.cost + 6 * chain.goal_gap + 4 * int_max(chain.army_gap - 1, 0);
    if (cost >= survey->least_cost)
        return;
    survey->least_cost = cost;
    survey->best.squares[relay] = first;
    survey->best.squares[!relay] = second;
}

/* Tries a relay on a square that an arsenal lights, and the other, if any, on each that is then
 * lit. */
static void try_first_post(Survey *survey, Chain arsenals, int relay, Square first) {
    Chain chain = chain_with(survey, arsenals, first, survey->cost[relay][first]);
    if (survey->best.count == 1)
        consider(survey, chain, relay, first, NO_SQUARE);
    if (survey->best.count == 1 || chain.cost >= survey->least_cost)
        return;
    Bitboard lit = survey->best.lit;
    light_from(survey, first, &lit);
    for (int second = 0; second < SQUARES; second++)
        if (bitboard_has(&lit, (Square)second) && second != first)
            consider(survey, chain_with(survey, chain, second, survey->cost[!relay][second]), relay,
                     first, (Square)second);
}

void posts_choose(Posts *posts, const Distances *distances, const Position *position, Square goal,
                  UnitSet units, uint64_t variety) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    Survey survey = {.position = position, .least_cost = INT32_MAX};
    FOR_EACH_BIT (unit, enemy->alive & enemy->troops)
        bitboard_add(&survey.blockers, army_square(enemy, unit));
    FOR_EACH_BIT (relay, units & army->relays)
        if (survey.best.count < MOST_POSTS)
            survey.best.relays[survey.best.count++] = relay;
    chart_gaps(&survey, distances->walk[goal], survey.goal_gap);
    chart_gaps(&survey, distances->walk[middle_of(distances, army, units & ~army->relays)],
               survey.army_gap);
    price_posts(&survey, distances, variety);

    Chain arsenals = {0, UNREACHABLE, UNREACHABLE};
    for (int index = 0; index < army->arsenal_count && rules_have(position->rules, RULE_NETWORKS);
         index++) {
        Square arsenal = position_arsenal(position, side, index)->square;
        arsenals = chain_with(&survey, arsenals, arsenal, 0);
        light_from(&survey, arsenal, &survey.best.lit);
    }
    for (int relay = 0; relay < survey.best.count; relay++)
        for (int first = 0; first < SQUARES; first++)
            if (bitboard_has(&survey.best.lit, (Square)first))
                try_first_post(&survey, arsenals, relay, (Square)first);
    *posts = survey.best;
    posts->count = survey.least_cost == INT32_MAX ? 0 : posts->count;
    for (int index = 0; index < posts->count; index++)
        light_from(&survey, posts->squares[index], &posts->lit);
}
