/* The positions that games start from: a built-in book's, or a file's. */
#pragma once

#include "tools/match/settings/settings.h"

typedef struct {
    const Settings *settings;
    Text positions;   /* a file's or the balanced book's, as KFEN strings, a line each */
    Span *order;      /* into `positions` */
    int count;        /* of them */
    uint64_t content; /* a hash of them */
} Openings;

/* Reads and checks every position of a file. The caller destroys it, also after a failure. */
bool openings_init(Openings *openings, const Settings *settings, Error *error);
void openings_destroy(Openings *openings);

/* A game at opening number `index`, which the caller destroys; NULL on failure. Any thread may
 * call. */
Game *openings_start_game(const Openings *openings, int index, Error *error);
