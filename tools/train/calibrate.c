#include "tools/train/calibrate.h"

#include "search/eval/scorer.h"

#include <math.h>

enum { MOST_GAMES = 20000, MOST_WORTHS = 400, LEAST_COUNT = 30, BIN_WIDTH = 50, BINS = 121 };

typedef struct {
    int64_t worth_sum;
    int worths, games;
    double turns[BINS], wins[BINS]; /* by the mover's score */
} Evidence;

/* Only where the armies are whole and the game is open, as in the positions that people look at. */
static void weigh_infantry(Evidence *evidence, PlayedGame *game, Scorer *scorer, Random *random) {
    Map map;
    Position position;
    position_init(&position, &map, &game->start, game->rules);
    if (outcome_is_over(position.outcome) || bits_count(position.armies[NORTH].alive) < 15)
        return;
    scorer_score(scorer, &position);
    int whole = scorer->calm;
    const Army *army = &position.armies[position.turn.side];
    int unit = random_below(random, bits_count(army->alive));
    if (army->kind[unit] != INFANTRY || abs(whole) > SCORE_PER_LOGIT)
        return;
    Cell *cell = &game->start.cells[army_square(army, unit)];
    *cell = (Cell){.terrain = cell->terrain};
    position_init(&position, &map, &game->start, game->rules);
    if (outcome_is_over(position.outcome))
        return;
    scorer_score(scorer, &position);
    evidence->worth_sum += whole - scorer->calm;
    evidence->worths++;
}

static void count_turns(Evidence *evidence, const PlayedGame *game) {
    evidence->games++;
    for (int index = 0; index < game->count; index++) {
        int result = games_result(game, (Side)((game->start.turn.side + index) % SIDES));
        int bin = int_clamp((int)lround((double)game->turns[index].score / BIN_WIDTH), -BINS / 2,
                            BINS / 2);
        for (int sign = -1; sign <= 1; sign += 2) {
            evidence->turns[BINS / 2 + sign * bin]++;
            evidence->wins[BINS / 2 + sign * bin] += sign * result > 0;
        }
    }
}

static double log_likelihood(const Evidence *evidence, Calibration calibration) {
    double sum = 0;
    for (int bin = 0; bin < BINS; bin++) {
        int score = (bin - BINS / 2) * BIN_WIDTH;
        double chance = 0.001 + 0.998 * calibration_win_chance(calibration, score);
        sum += evidence->wins[bin] * log(chance) +
               (evidence->turns[bin] - evidence->wins[bin]) * log(1 - chance);
    }
    return sum;
}

static void fit_chances(const Evidence *evidence, Calibration *best) {
    enum { STEP = 10, MOST = 3 * SCORE_PER_LOGIT / 2 };
    double most = -INFINITY;
    for (int middle = 0; middle <= MOST; middle += STEP)
        for (int spread = STEP; spread <= MOST; spread += STEP) {
            Calibration tried = {best->infantry, (int16_t)middle, (int16_t)spread};
            double likelihood = log_likelihood(evidence, tried);
            *best = likelihood > most ? tried : *best;
            most = fmax(most, likelihood);
        }
}

bool calibrate_net(Net *net, FileList files, Error *error) {
    Scorer *scorer = scorer_create(net);
    GameFiles *games = scorer ? game_files_open(files, 0) : NULL;
    Evidence evidence = {0};
    Random random = {0};
    PlayedGame game;
    while (games && evidence.games < MOST_GAMES && game_files_next(games, &game)) {
        count_turns(&evidence, &game);
        if (evidence.worths < MOST_WORTHS)
            weigh_infantry(&evidence, &game, scorer, &random);
    }
    scorer_destroy(scorer);
    if (!game_files_close(games, error))
        return false;
    if (evidence.worths >= LEAST_COUNT)
        net->calibration.infantry = (int16_t)int_clamp((int)(evidence.worth_sum / evidence.worths),
                                                       SCORE_PER_LOGIT / 8, SCORE_PER_LOGIT);
    if (evidence.games >= LEAST_COUNT)
        fit_chances(&evidence, &net->calibration);
    return true;
}
