/* The tie-breaks, and the order in which they apply. */
#pragma once

#include "src/base/error.h"

typedef enum {
    TIEBREAK_BUCHHOLZ,
    TIEBREAK_SONNEBORN_BERGER,
    TIEBREAK_PROGRESSIVE,
    TIEBREAK_PERFORMANCE,
    TIEBREAKS
} Tiebreak;

typedef struct {
    Tiebreak items[TIEBREAKS];
    int count;
} TiebreakOrder;

const char *tiebreak_title(Tiebreak tiebreak);

TiebreakOrder tiebreak_default_order(void);

/* Names parted by commas, or "none". */
bool tiebreak_read_order(Span list, TiebreakOrder *order, Error *error);
