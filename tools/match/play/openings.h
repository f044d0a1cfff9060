/* The positions that games start from: the built-in book, or a file's. */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"
#include "tools/match/settings/settings.h"

typedef struct {
    Rules rules;
    uint64_t seed;
    int skipped;
    Text positions;   /* a file's, as KFEN strings, a line each */
    Span *order;      /* into `positions`; NULL for the book */
    int count;        /* 0 for the book, which has no end */
    uint64_t content; /* a hash of a file's positions */
} Openings;

/* Reads and checks every position of a file. On failure there is nothing to destroy. */
bool openings_init(Openings *openings, const Settings *settings, Error *error);
void openings_destroy(Openings *openings);

/* A game at opening number `index`; after a file's last comes its first. The caller destroys the
 * game. NULL on failure. Any thread may call. */
Game *openings_start_game(const Openings *openings, int index, Error *error);
