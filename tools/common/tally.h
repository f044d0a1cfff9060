/* The results of a match, from the first player's side, as the statistics take them. */
#pragma once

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
