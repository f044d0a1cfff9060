/* The sequential probability ratio test of H1, "elo1 stronger", against H0, "elo0 stronger". */
#pragma once

#include "tools/common/elo.h"

typedef enum { SPRT_NORMALIZED, SPRT_LOGISTIC } SprtModel;

typedef struct {
    SprtModel model;
    double elo0, elo1;
    double alpha, beta; /* the chances of wrongly accepting H1, and H0 */
} Sprt;

typedef enum { SPRT_CONTINUE, SPRT_ACCEPT_H0, SPRT_ACCEPT_H1 } SprtVerdict;

typedef struct {
    double llr, lower_bound, upper_bound;
    SprtVerdict verdict;
} SprtReport;

/* NULL if the test can be run, or else the reason as a constant phrase. */
const char *sprt_refusal(const Sprt *sprt);

/* The test must be one that can be run. The LLR is finite for any counts, and 0 for none. */
SprtReport sprt_report(const Sprt *sprt, const Tally *tally);
