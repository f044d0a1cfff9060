#include "tools/common/elo.h"

#include <math.h>

static const double SCORE_EDGE = 1e-4;

/* Of one sample's score, from 0 to 1. */
typedef struct {
    double samples, mean, variance;
} Moments;

double elo_of_score(double score) {
    score = fmin(fmax(score, SCORE_EDGE), 1 - SCORE_EDGE);
    return 400 * log10(score / (1 - score));
}

double elo_expected_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

/* With `padding` more samples of the lowest score, and as many of the highest. */
static Moments moments_of(const Tally *tally, double padding) {
    int top = tally_scores(tally) - 1;
    Moments moments = {.samples = (double)tally_samples(tally) + 2 * padding};
    double points = padding;
    for (int index = 0; index <= top; index++)
        points += (double)tally->counts[index] * index / top;
    moments.mean = points / moments.samples;
    for (int index = 0; index <= top; index++) {
        double count = (double)tally->counts[index] + (index == 0 || index == top ? padding : 0);
        double deviation = (double)index / top - moments.mean;
        moments.variance += count * deviation * deviation / moments.samples;
    }
    return moments;
}

static int different_scores(const Tally *tally) {
    int different = 0;
    for (int index = 0; index < tally_scores(tally); index++)
        different += tally->counts[index] > 0;
    return different;
}

EloReport elo_report(const Tally *tally) {
    if (!tally_samples(tally))
        return (EloReport){.score = 0.5, .superiority = 0.5};
    bool padded = different_scores(tally) == 1;
    Moments moments = moments_of(tally, padded ? 0.5 : 0);
    double lead = moments.mean - 0.5;
    double error = sqrt(moments.variance / moments.samples);
    double reach = QUANTILE_95 * error;
    double normalized = NORMALIZED_ELO_SCALE / sqrt(moments.variance * tally->games_per_sample);
    return (EloReport){
        .score = moments_of(tally, 0).mean,
        .elo = {elo_of_score(moments.mean),
                (elo_of_score(moments.mean + reach) - elo_of_score(moments.mean - reach)) / 2},
        .normalized_elo = {lead * normalized, reach * normalized},
        .superiority = erfc(-lead / error / M_SQRT2) / 2,
        .padded = padded,
    };
}
