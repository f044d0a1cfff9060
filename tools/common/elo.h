/* Rating differences from match results. */
#pragma once

#include "tools/common/tally.h"

#include <stdbool.h>

/* Normalized Elo is the lead over 1/2, in standard deviations of one game, times 800 / ln 10. */
#define NORMALIZED_ELO_SCALE 347.43558552260146

/* A 95% interval reaches this many standard errors either way. */
#define QUANTILE_95 1.959963984540054

/* The 95% interval is value - margin to value + margin. */
typedef struct {
    double value, margin;
} EloEstimate;

typedef struct {
    double score; /* from 0 to 1 */
    EloEstimate elo, normalized_elo;
    double superiority; /* LOS, from 0 to 1 */
    bool padded;        /* the samples are all alike */
} EloReport;

/* Every figure is finite, whatever the counts. With no samples the score and the LOS are 1/2 and
 * the rest is 0. Samples that are all alike show no spread, so all but their score is figured as
 * if half a sample more had been won and half a sample more lost. */
EloReport elo_report(const Tally *tally);

/* The logistic curve, both ways. A score is first brought within 0.0001 of 0 and 1 (1600 Elo). */
double elo_of_score(double score);
double elo_expected_score(double elo);
