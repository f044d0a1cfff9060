#include "tools/train/calibrate.h"

#include "search/eval/scorer.h"
#include "tools/train/replay.h"

#include <math.h>

enum { MOST_GAMES = 20000, LEAST_COUNT = 30, BIN_WIDTH = 50, BINS = 121 };
enum { MOST_WORTHS = 10000, LEAST_ARMY = 12, TURNS_BETWEEN_WEIGHINGS = 15 };

typedef struct {
    int64_t worth_sum;
    int worths, games;
    double turns[BINS], wins[BINS]; /* by the mover's score */
} Evidence;

/* Only in a level fight with most of an army: in a stand-off it is worth less, and in an ending
 * more. */
static void weigh_infantry(Evidence *evidence, const Position *position, Scorer *scorer) {
    const Army *army = &position->armies[position->turn.side];
    const ArmyFeatures *armies = scorer->evaluator.features.armies;
    scorer_score(scorer, position);
    int whole = scorer->last.stand_pat;
    if (bits_count(army->alive) < LEAST_ARMY || abs(whole) > SCORE_PER_LOGIT ||
        !(armies[ROLE_MOVER].threatened | armies[ROLE_OPPONENT].threatened) ||
        position->turn.must_retreat != NO_SQUARE)
        return;
    FOR_EACH_BIT (unit, army->alive)
        if (army->kind[unit] == INFANTRY &&
            scorer_score_without(scorer, position, army_square(army, unit))) {
            evidence->worth_sum += whole - scorer->last.stand_pat;
            evidence->worths++;
        }
}

static void weigh_game(Evidence *evidence, const PlayedGame *game, Scorer *scorer) {
    Replay replay;
    replay_start(&replay, game);
    for (int turn = 0; turn < game->count && !outcome_is_over(replay.position.outcome); turn++) {
        if ((evidence->games + turn) % TURNS_BETWEEN_WEIGHINGS == 0)
            weigh_infantry(evidence, &replay.position, scorer);
        replay_turn(&replay, game->turns[turn].plan);
    }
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

void calibrate_net(Net *net, const Corpus *corpus) {
    Scorer *scorer = scorer_create(net);
    Evidence evidence = {0};
    for (size_t index = 0; index < corpus->count && evidence.games < MOST_GAMES; index++) {
        PlayedGame game;
        corpus_game(corpus, index, &game);
        if (game.kind != GAME_FROM_OPENING)
            continue;
        count_turns(&evidence, &game);
        if (evidence.worths < MOST_WORTHS)
            weigh_game(&evidence, &game, scorer);
    }
    scorer_destroy(scorer);
    if (evidence.worths >= LEAST_COUNT)
        net->calibration.infantry = (int16_t)int_clamp((int)(evidence.worth_sum / evidence.worths),
                                                       SCORE_PER_LOGIT / 8, SCORE_PER_LOGIT);
    if (evidence.games >= LEAST_COUNT)
        fit_chances(&evidence, &net->calibration);
}
