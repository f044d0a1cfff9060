/* What one thread has worked out in this search. Annealing comes back to a third of its turns. */
#pragma once

#include "search/eval/move_features.h"

/* Moves that could be added to a turn, with the policy's opinion of each. */
typedef struct {
    int count;
    Move moves[MAX_MOVES];
    int logits[MAX_MOVES];
} Extensions;

typedef struct {
    uint64_t key;
    int16_t calm, prize; /* the mover's evaluation, and the best kill found so far */
    int16_t bonus;       /* for the turn that led here, if that was the root's */
    bool solved;         /* no greater prize would be found */
} CachedScore;

typedef struct {
    uint64_t key;
    Extensions extensions;
} CachedExtensions;

enum { CACHED_SCORES = 1 << 14, CACHED_EXTENSIONS = 1 << 7 };

typedef struct {
    uint64_t salt; /* a new one empties the cache */
    CachedScore scores[CACHED_SCORES];
    CachedExtensions extensions[CACHED_EXTENSIONS];
} ScoreCache;

static inline void extensions_copy(Extensions *to, const Extensions *from) {
    to->count = from->count;
    memcpy(to->moves, from->moves, from->count * sizeof *from->moves);
    memcpy(to->logits, from->logits, from->count * sizeof *from->logits);
}
