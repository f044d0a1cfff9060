/* The generalized test: each hypothesis is stood for by the likeliest distribution of scores among
 * those that have its Elo. */
#include "tools/common/sprt.h"

#include "tools/common/elo.h"

#include <math.h>
#include <stddef.h>

enum { ELO_LIMIT = 1000, BISECTIONS = 80, REFINEMENTS = 200 };

/* A score that has not come up yet is still possible. */
static const double UNSEEN_COUNT = 1e-3;

/* Weights on the scores 0, 1 / (size - 1), ... 1. */
typedef struct {
    int size;
    double weight[PAIR_SCORES];
} Distribution;

static double score_at(const Distribution *distribution, int index) {
    return (double)index / (distribution->size - 1);
}

static double normalize(Distribution *distribution) {
    double total = 0;
    for (int index = 0; index < distribution->size; index++)
        total += distribution->weight[index];
    for (int index = 0; index < distribution->size; index++)
        distribution->weight[index] /= total;
    return total;
}

/* The likeliest distribution under which `gap`, which takes both signs, has a mean of zero. It is
 * seen / (1 + t * gap) for a Lagrange multiplier t, and that mean falls as t rises. */
static Distribution fit_constraint(const Distribution *seen, const double *gap) {
    double low = -INFINITY;
    double high = INFINITY;
    for (int index = 0; index < seen->size; index++) {
        if (gap[index] > 0)
            low = fmax(low, -1 / gap[index]);
        else if (gap[index] < 0)
            high = fmin(high, -1 / gap[index]);
    }
    Distribution fit = *seen;
    for (int step = 0; step < BISECTIONS && high - low > 1e-14 * fabs(high); step++) {
        double middle = (low + high) / 2;
        double mean = 0;
        for (int index = 0; index < seen->size; index++) {
            fit.weight[index] = seen->weight[index] / (1 + middle * gap[index]);
            mean += fit.weight[index] * gap[index];
        }
        *(mean > 0 ? &low : &high) = middle;
    }
    return fit;
}

static Distribution fit_mean(const Distribution *seen, double mean) {
    double gap[PAIR_SCORES] = {0};
    for (int index = 0; index < seen->size; index++)
        gap[index] = score_at(seen, index) - mean;
    return fit_constraint(seen, gap);
}

static double mean_of(const Distribution *distribution) {
    double mean = 0;
    for (int index = 0; index < distribution->size; index++)
        mean += distribution->weight[index] * score_at(distribution, index);
    return mean;
}

static double deviation_of(const Distribution *distribution, double mean) {
    double variance = 0;
    for (int index = 0; index < distribution->size; index++)
        variance += distribution->weight[index] * pow(score_at(distribution, index) - mean, 2);
    return sqrt(variance);
}

/* The likeliest distribution whose mean is `lead` standard deviations above 1/2. That constraint
 * is not linear, so it is linearized about the last fit until the fit stands still. The first
 * guess is the one of wins and losses alone, which exists for any lead. */
static Distribution fit_lead(const Distribution *seen, double lead) {
    double deviation = 0.5 / sqrt(1 + lead * lead);
    double mean = 0.5 + lead * deviation;
    Distribution fit = *seen;
    double change = 1;
    for (int step = 0; step < REFINEMENTS && change > 1e-12; step++) {
        double gap[PAIR_SCORES] = {0};
        for (int index = 0; index < seen->size; index++) {
            double score = score_at(seen, index);
            double spread = (deviation + pow(score - mean, 2) / deviation) / 2;
            gap[index] = score - 0.5 - lead * spread;
        }
        fit = fit_constraint(seen, gap);
        Distribution unit = fit;
        normalize(&unit);
        double next_mean = mean_of(&unit);
        double next_deviation = deviation_of(&unit, next_mean);
        change = fabs(next_mean - mean) + fabs(next_deviation - deviation);
        mean = next_mean;
        deviation = next_deviation;
    }
    return fit;
}

static Distribution fit_hypothesis(const Distribution *seen, SprtModel model, double elo,
                                   int games_per_sample) {
    if (model == SPRT_LOGISTIC)
        return fit_mean(seen, elo_expected_score(elo));
    return fit_lead(seen, elo / NORMALIZED_ELO_SCALE * sqrt(games_per_sample));
}

static double log_likelihood_ratio(const Sprt *sprt, const Tally *tally) {
    Distribution seen = {.size = tally_scores(tally)};
    for (int index = 0; index < seen.size; index++)
        seen.weight[index] = fmax((double)tally->counts[index], UNSEEN_COUNT);
    double samples = normalize(&seen);
    Distribution h0 = fit_hypothesis(&seen, sprt->model, sprt->elo0, tally->games_per_sample);
    Distribution h1 = fit_hypothesis(&seen, sprt->model, sprt->elo1, tally->games_per_sample);
    double ratio = 0;
    for (int index = 0; index < seen.size; index++)
        ratio += samples * seen.weight[index] * log(h1.weight[index] / h0.weight[index]);
    return ratio;
}

const char *sprt_refusal(const Sprt *sprt) {
    if (!(fabs(sprt->elo0) <= ELO_LIMIT && fabs(sprt->elo1) <= ELO_LIMIT))
        return "elo0 and elo1 must be from -1000 to 1000";
    if (sprt->elo0 >= sprt->elo1)
        return "elo0 must be below elo1";
    if (!(sprt->alpha > 0 && sprt->beta > 0 && sprt->alpha + sprt->beta < 1))
        return "alpha and beta must be above 0, and their sum below 1";
    return NULL;
}

SprtReport sprt_report(const Sprt *sprt, const Tally *tally) {
    SprtReport report = {
        .llr = tally_samples(tally) ? log_likelihood_ratio(sprt, tally) : 0,
        .lower_bound = log(sprt->beta / (1 - sprt->alpha)),
        .upper_bound = log((1 - sprt->beta) / sprt->alpha),
    };
    if (report.llr >= report.upper_bound)
        report.verdict = SPRT_ACCEPT_H1;
    else if (report.llr <= report.lower_bound)
        report.verdict = SPRT_ACCEPT_H0;
    return report;
}
