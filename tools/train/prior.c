#include "tools/train/prior.h"

#include <string.h>

enum { INFANTRY_WORTH = 400, MOVER_SHARE_OF_DANGER = 4 };

/* For the side that is not to move. */
static const int16_t GUESSES[TERMS][TERM_SIZE] = {
    [TERM_TEMPO] = {0, -60},
    [TERM_MATERIAL] = {400, 480, 520, 600, 500, 600},
    [TERM_FIGHTERS] = {-600, -400, -260, -160, -100, -60, -30, -10},
    [TERM_HEADQUARTERS] = {0, 0, 0, 0, -1100, -500, -500, -500, -500, 0, 0, 0, -300, 200, 200, 200},
    [TERM_COVER] = {16, 4, 16, 12, 8, 8, 8, 2, 8, 6, 4, 4},
    [TERM_OFFLINE] = {0, -70, -140, -205, -270, -330, -390, -450, -510, -570, -630, -690, -750,
                      -810, -870, -930},
    [TERM_STRANDED] = {0, 0, 0, -15, -30, -42, -54, -64, -74, -82, -90, -96, -102, -108, -114,
                       -120},
    [TERM_RELAY_ASTRAY] = {10, 0, -4, -8, -12, -16, -20, -24, -28, -32, -36, -40, -44, -48, -52,
                           -56},
    [TERM_LINKS] = {-60, -30, 0, 0, -60, -30, 0, 0, -40, -10, 20, 20, -30, 0, 30, 30},
    [TERM_ONE_CUT] = {0, -20, -35, -50, -62, -74, -84, -94, -102, -110, -116, -122, -128, -134,
                      -140, -146},
    [TERM_TWO_CUTS] = {0, -10, -18, -25, -31, -37, -42, -47, -51, -55, -58, -61, -64, -67, -70,
                       -73},
    [TERM_MORE_CUTS] = {0, -4, -8, -11, -14, -16, -18, -20, -22, -24, -26, -28, -30, -32, -34, -36},
    [TERM_PRIZE] = {-260, -310, -340, -400, -420, -480},
    [TERM_THREAT] = {-30, -36, -40, -46, -50, -56, -60, -72, -80, -92, -100, -112},
    [TERM_THREATS] = {0, 0, -20, -40, -20, -10, -25, -45, -25, -15, -30, -50, -30, -20, -35, -55},
    [TERM_CUT_THREAT] = {0, -60, -70, -80, 0, -40, -50, -60, 0, -20, -25, -30},
    [TERM_MARGIN] = {0, 0, 0, 0, 0, -1, -2, -3, -5, -8, -14, -28, -36, -42, -48, -54},
    [TERM_RELAY_MARGIN] = {0, 0, -1, -2, -3, -4, -6, -8, -11, -15, -22, -36, -44, -50, -56, -62},
    [TERM_CUT_MARGIN] = {0, 0, 0, -1, -2, -3, -8, -10, -12, -14, -16, -18, -20, -22, -24, -26},
    [TERM_ODDS] = {0, 0, 0, 0, 0, -1, -2, -4, -7, -10, -13, -16, -19, -22, -25, -28},
    [TERM_RELAY_ODDS] = {0, 0, 0, -1, -2, -4, -6, -9, -13, -17, -21, -25, -29, -33, -37, -41},
    [TERM_DEFENSE] = {-10, -8, -6, -4, -2, 0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4},
    [TERM_CONTACTS] = {-10, -4, 0, 1, 2, 2, 2, 2},
    [TERM_RELAY_RANGE] = {-30, -30, -20, -12, -6, -2},
    [TERM_SLOW_SPREAD] = {0, 0, -1, -3, -6, -9, -12, -15, -18, -21, -24, -27, -30, -33, -36, -39},
    [TERM_SWIFT_SPREAD] = {0, 0, -1, -2, -4, -6, -8, -10, -12, -14, -16, -18, -20, -22, -24, -26},
    [TERM_RAID] = {-300, -300, -100, -60, -40, -28, -18, -10, -5, -2},
    [TERM_LAST_RAID] = {-900, -900, -400, -250, -170, -120, -85, -60, -40, -25, -15, -8, -3},
};

static bool is_danger(Term term) {
    return (term >= TERM_ONE_CUT && term <= TERM_CUT_MARGIN);
}

void prior_weights(Weights *weights) {
    *weights = (Weights){.infantry = INFANTRY_WORTH};
    memcpy(weights->value[ROLE_WAITER], GUESSES, sizeof GUESSES);
    /* The side to move has a turn in which to meet a threat. */
    for (Term term = 0; term < TERMS; term++)
        for (int index = 0; index < TERM_SIZE; index++)
            weights->value[ROLE_MOVER][term][index] =
                (int16_t)(GUESSES[term][index] / (is_danger(term) ? MOVER_SHARE_OF_DANGER : 1));
}
