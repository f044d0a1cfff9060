/* The games that a fit reads: their records, from any number of files, in memory. */
#pragma once

#include "src/base/random.h"
#include "src/record/training_games.h"

/* All zeros is an empty one. */
typedef struct {
    Text bytes;
    size_t *starts; /* of the records; a game that is to be read twice is there twice */
    size_t count, capacity;
} Corpus;

/* Which games of a file to take, and how often on average. */
typedef struct {
    int64_t old_bytes; /* at its start, which were fitted to before */
    double old_copies, new_copies;
} Selection;

/* What a file held. */
typedef struct {
    int64_t bytes;            /* up to the end of its last whole game */
    int64_t turns, new_turns; /* in all, and past the selection's old bytes */
    int games;                /* not counting branches */
} Inventory;

/* Reads a file or a pipe to its end. Damaged records are left out, and reported on standard error.
 * False, with nothing added, if it cannot be read, has games of a later version, or has bytes but
 * no game. */
bool corpus_add(Corpus *corpus, const char *path, Selection selection, Random *random,
                Inventory *inventory, Error *error);

void corpus_shuffle(Corpus *corpus, Random *random);
void corpus_game(const Corpus *corpus, size_t index, PlayedGame *game);
void corpus_destroy(Corpus *corpus);
