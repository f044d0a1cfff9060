/* Plays one game between two engines, under the rules and the clocks. */
#pragma once

#include "src/record/results/result_line.h"
#include "tools/match/play/player.h"
#include "tools/match/settings/settings.h"

#include <stdatomic.h>

typedef struct {
    /* The caller sets these, and leaves the rest 0. */
    const Settings *settings;
    Game *game; /* owned; at the opening */
    Player *players[SIDES];
    const atomic_bool *abandon;
    ResultLine line; /* with its seed; the referee adds the opening, the turns and the end */

    /* What the line's strings point to. */
    Text opening;
    Error detail;
} Bout;

typedef enum { BOUT_FINISHED, BOUT_ABANDONED, BOUT_FAILED } BoutState;

/* An engine at fault loses, and is stopped. BOUT_FAILED, with the error, is for trouble that is no
 * engine's doing. */
BoutState referee_play(Bout *bout, Error *error);

/* The number of the last turn that may be played, or 0 if there is no limit. */
int64_t bout_last_turn(const Bout *bout);

void bout_destroy(Bout *bout);
