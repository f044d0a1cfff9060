#include "tools/match/event/ratings.h"

#include <math.h>

enum { MAX_PASSES = 10000 };

static const double ELO_PER_LOGIT = 400 / M_LN10;
static const double SETTLED = 1e-9;

/* One step of Zermelo's iteration, for odds against an opponent whose strength is 1. */
static double refit(const Ledger *ledger, const double *strengths, int engine) {
    double points = 0.5;
    double weight = 1 / (strengths[engine] + 1);
    for (int other = 0; other < ledger->plan->engine_count; other++) {
        Score score = ledger->scores[engine][other];
        points += score_points(score);
        weight += score_games(score) / (strengths[engine] + strengths[other]);
    }
    return points / weight;
}

/* Refits every engine, and moves the geometric mean to 1. Returns the largest change, in logits. */
static double refit_all(const Ledger *ledger, double *strengths) {
    int count = ledger->plan->engine_count;
    double before[MAX_ENGINES];
    double mean_logit = 0;
    for (int engine = 0; engine < count; engine++) {
        before[engine] = strengths[engine];
        strengths[engine] = refit(ledger, strengths, engine);
        mean_logit += log(strengths[engine]) / count;
    }
    double change = 0;
    for (int engine = 0; engine < count; engine++) {
        strengths[engine] /= exp(mean_logit);
        change = fmax(change, fabs(log(strengths[engine] / before[engine])));
    }
    return change;
}

/* In logits, with the other ratings taken as known and draws as coin tosses: the first makes it
 * too narrow, and the second too wide. */
static double standard_error(const Ledger *ledger, const double *strengths, int engine) {
    double strength = strengths[engine];
    double information = strength / ((strength + 1) * (strength + 1));
    for (int other = 0; other < ledger->plan->engine_count; other++) {
        double expected = strength / (strength + strengths[other]);
        information += score_games(ledger->scores[engine][other]) * expected * (1 - expected);
    }
    return 1 / sqrt(information);
}

void ratings_fit(const Ledger *ledger, Estimate ratings[MAX_ENGINES]) {
    double strengths[MAX_ENGINES];
    for (int engine = 0; engine < MAX_ENGINES; engine++)
        strengths[engine] = 1;
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (refit_all(ledger, strengths) < SETTLED)
            break;
    for (int engine = 0; engine < ledger->plan->engine_count; engine++)
        ratings[engine] =
            (Estimate){ELO_PER_LOGIT * log(strengths[engine]),
                       ELO_PER_LOGIT * QUANTILE_95 * standard_error(ledger, strengths, engine)};
}
