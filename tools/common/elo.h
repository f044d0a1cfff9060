/* A match's results, from the first player's side, and the rating differences that they show. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GAME_SCORES = 3, PAIR_SCORES = 5 };

/* A sample is a pair of games on one opening (pentanomial), or a single game (trinomial). */
typedef struct {
    int games_per_sample;        /* 2 or 1 */
    int64_t counts[PAIR_SCORES]; /* the samples that scored 0, 1, 2, ... half points */
} Tally;

static inline Tally tally_of_games(int64_t losses, int64_t draws, int64_t wins) {
    return (Tally){1, {losses, draws, wins}};
}

/* How many different scores a sample can have. */
static inline int tally_scores(const Tally *tally) {
    return 2 * tally->games_per_sample + 1;
}

static inline int64_t tally_samples(const Tally *tally) {
    int64_t samples = 0;
    for (int index = 0; index < tally_scores(tally); index++)
        samples += tally->counts[index];
    return samples;
}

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
