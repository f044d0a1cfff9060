#include "tools/train/selfplay.h"

#include "search/analysis.h"
#include "search/search.h"
#include "src/base/random.h"
#include "src/book/book.h"
#include "src/game/makemove.h"
#include "src/platform/memory.h"

enum {
    MOST_TURNS = 200,
    EXPLORING_PERCENT = 8,
    QUIET_TURNS = 30,                /* without a kill, after which a game is broken off */
    WON_SCORE = 4 * SCORE_PER_LOGIT, /* breaks off a game too, but for one in FINISHED_ONE_IN */
    FINISHED_ONE_IN = 4
};

/* How much of a position's target comes from later turns, and not from its own search. */
static const double HINDSIGHT = 0.7;

/* A result counts a little less with each turn that it is away, so that winning sooner is better.
 */
static const double DISCOUNT = 0.997;

typedef struct {
    Trace trace;
    double searched; /* the search's expected result */
    bool explored;   /* a worse turn was played than the search found */
} Moment;

typedef struct {
    Position position;
    Map map;
    Searcher *searcher;
    const SelfPlay *orders;
    Random random;
    Distances distances;
    int count;
    Moment moments[MOST_TURNS];
} Bout;

/* Half the games start with units missing, so that unequal and thin armies are met often. */
static void thin_out(Setup *setup, Random *random) {
    int percent = random_below(random, 2) ? 0 : 5 + random_below(random, 45);
    for (int square = 0; square < SQUARES; square++) {
        Cell *cell = &setup->cells[square];
        if (random_below(random, unit_is_relay(cell->kind) ? 400 : 100) < percent)
            *cell = (Cell){.terrain = cell->terrain};
    }
}

static void set_up(Bout *bout, uint64_t number) {
    static const Preset presets[] = {PRESET_STANDARD, PRESET_STANDARD, PRESET_STANDARD,
                                     PRESET_PYKRIEG, PRESET_DEBORD};
    Setup setup;
    bout->random = (Random){random_mix(bout->orders->seed) + random_mix(number)};
    book_opening(bout->orders->seed, number, &setup);
    thin_out(&setup, &bout->random);
    position_init(&bout->position, &bout->map, &setup,
                  rules_of_preset(presets[number % (sizeof presets / sizeof *presets)]));
    searcher_clear(bout->searcher);
    bout->count = 0;
}

static SearchReport think(Bout *bout, int level) {
    SearchSettings settings = {.path = simd_best(),
                               .threads = 1,
                               .multi_pv = 1,
                               .level = level,
                               .seed = random_next(&bout->random)};
    SearchSignals signals = {false, false};
    return searcher_run(bout->searcher, &bout->position,
                        &(SearchLimits){.nodes = (uint64_t)bout->orders->nodes}, &settings,
                        &signals, (SearchListener){0});
}

/* Plays a turn, and returns the search's score. The search only ever chooses among positions that
 * it likes, so now and then a weak turn shows what the others are worth. */
static int play_turn(Bout *bout) {
    const Weights *weights = bout->orders->weights;
    Moment *moment = &bout->moments[bout->count++];
    distances_update(&bout->distances, &bout->position);
    analysis_trace(&(Evaluator){.weights = weights, .distances = &bout->distances}, &bout->position,
                   simd_best(), &moment->trace);
    SearchReport report = think(bout, MAX_LEVEL);
    int score = report.score * weights->infantry / 100;
    moment->searched = expected_result(score);
    moment->explored = !report.mate && random_below(&bout->random, 100) < EXPLORING_PERCENT;
    if (moment->explored)
        report = think(bout, random_below(&bout->random, MAX_LEVEL / 2));
    for (int index = 0; index < report.line.turns[0].count; index++)
        make_action(&bout->position, report.line.turns[0].actions[index]);
    return score;
}

/* Returns the result for the side that is to move at the game's end. */
static double play_game(Bout *bout) {
    const Position *position = &bout->position;
    int score = 0;
    bool finishes = random_below(&bout->random, FINISHED_ONE_IN) == 0;
    for (int quiet = 0; !outcome_is_over(position->outcome) && bout->count < MOST_TURNS &&
                        quiet < QUIET_TURNS && (finishes || abs(score) < WON_SCORE);) {
        Side waiter = side_other(position->turn.side);
        UnitSet alive = position->armies[waiter].alive;
        score = play_turn(bout);
        quiet = position->armies[waiter].alive == alive ? quiet + 1 : 0;
    }
    if (outcome_is_win(position->outcome))
        return position->outcome.winner == position->turn.side;
    return outcome_is_over(position->outcome) ? 0.5 : expected_result(-score);
}

/* Carries the result back through the game, as in TD(lambda), but not across a weak turn. */
static bool harvest_game(const Bout *bout, double result, Samples *samples) {
    for (int turn = bout->count; turn-- > 0;) {
        const Moment *moment = &bout->moments[turn];
        double hindsight = moment->explored ? 0 : HINDSIGHT;
        result = hindsight * (1 - result) + (1 - hindsight) * moment->searched;
        result = 0.5 + (result - 0.5) * DISCOUNT;
        if (!samples_add(samples, &moment->trace, result))
            return false;
    }
    return true;
}

void selfplay_run(const SelfPlay *orders, Harvest *harvest) {
    Bout *bout = memory_zeroed(alignof(Bout), sizeof *bout);
    Searcher *searcher = searcher_create(1);
    harvest->failed = !bout || !searcher;
    if (bout && searcher) {
        searcher_set_weights(searcher, orders->weights);
        bout->searcher = searcher;
        bout->orders = orders;
        for (int game = 0; game < orders->games && !harvest->failed; game++) {
            set_up(bout, orders->first_game + (uint64_t)game);
            double result = play_game(bout);
            harvest->decided += outcome_is_win(bout->position.outcome);
            harvest->turns += bout->count;
            harvest->failed = !harvest_game(bout, result, &harvest->samples);
        }
    }
    searcher_destroy(searcher);
    memory_free(bout);
}
