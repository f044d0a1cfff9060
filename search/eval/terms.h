/* The terms of the evaluation. Each is a small table of weights, read once for each army or once
 * for each of its units, with one set of weights for the side to move and one for the other. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In brackets, what picks the weight. */
typedef enum {
    TERM_TEMPO,        /* [whether a retreat is owed] */
    TERM_MATERIAL,     /* each unit [kind] */
    TERM_FIGHTERS,     /* [how many] */
    TERM_HEADQUARTERS, /* [relays, 4 * arsenals] */
    TERM_COVER,        /* each unit [kind, 6 if in a pass], in a fortress or a pass */

    TERM_OFFLINE,      /* [fighters offline] */
    TERM_STRANDED,     /* each offline fighter [distance to a line or an online friend] */
    TERM_RELAY_ASTRAY, /* each relay [0 if an arsenal lights it, else 1 + its walk to such a line]
                        */
    TERM_LINKS,        /* [relays radiating, 4 * sources that light a fighter] */
    TERM_LIT,          /* [fighters on a line] */
    TERM_ONE_CUT,      /* [units that one enemy move can take offline] */
    TERM_TWO_CUTS,     /* [units that take two] */
    TERM_MORE_CUTS,    /* [units that take more] */

    TERM_RAID,      /* each arsenal of several [turns that the enemy needs to get there] */
    TERM_LAST_RAID, /* the only arsenal [the same] */
    TERM_GUARD,     /* each arsenal [the enemy's turns less one's own] */
    TERM_SIEGE,     /* the safest arsenal [mean walk of the enemy's fighters to it] */

    TERM_PRIZE,      /* [kind of the best unit that the mover can destroy]; not in the calm score */
    TERM_THREAT,     /* [kind of the best unit that seems lost, 6 if by a wide margin] */
    TERM_THREATS,    /* [units that seem lost, 4 * units that seem pushed back] */
    TERM_CUT_THREAT, /* [units that seem lost after cuts, 4 * cuts beyond the first] */

    /* The rest are read for all units at once, so their weights must fit a signed byte. */
    TERM_MARGIN,       /* each fighter [estimated margin against it] */
    TERM_RELAY_MARGIN, /* each relay [the same] */
    TERM_CUT_MARGIN,   /* each unit that can be cut off [the margin then] */
    TERM_ODDS,         /* each fighter [fire within two moves, less its defense] */
    TERM_RELAY_ODDS,   /* each relay [the same] */
    TERM_DEFENSE,      /* each fighter near the enemy [its defense] */
    TERM_CONTACTS,     /* each unit [adjacent friends, 8 for a relay] */

    TERM_INFANTRY_RANGE, /* each such unit [distance to an enemy fighter] */
    TERM_CAVALRY_RANGE,
    TERM_CANNON_RANGE,
    TERM_RELAY_RANGE,
    TERM_SLOW_SPREAD, /* each such unit [distance from the middle of its army] */
    TERM_SWIFT_SPREAD,
    TERM_RELAY_SPREAD,
    TERMS
} Term;

typedef enum { ROLE_MOVER, ROLE_WAITER, ROLES } Role;

enum { TERM_SIZE = 16, FIRST_TERM_IN_LANES = TERM_MARGIN };

typedef struct {
    const char *name;
    bool graded; /* its index is a quantity, so neighbouring weights should be alike */
} TermInfo;

const TermInfo *term_info(Term term);
