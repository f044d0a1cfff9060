/* All that training decides: the value net, the policy net, and what their scores mean. */
#pragma once

#include "search/eval/net_format.h"

enum { SCORE_PER_LOGIT = 700 }; /* of the expected result */

/* The one that the build has embedded. Any thread may call. */
const Net *net_shipped(void);

#ifdef __wasm__
/* There the net is a download of its own, which the host gives before the engine starts. */
bool net_set_shipped(Span bytes, Error *error);
#endif

/* All zeros. */
Net *net_create(void);
void net_destroy(Net *net);

/* NULL, with the cause, for a file that is not a whole net that fits this build. */
Net *net_load(const char *path, Error *error);

/* Replaces the file in one step. */
bool net_save(const Net *net, const char *path, Error *error);

/* A score as users see it, with 100 for an infantry. */
static inline int net_centi(const Net *net, int score) {
    return score * 100 / net->calibration.infantry;
}

double calibration_win_chance(Calibration calibration, int score);

/* The mover's chances of a win, a draw and a loss in self-play, in thousandths. */
void net_chances(const Net *net, int score, int wdl[3]);
