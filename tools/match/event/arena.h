/* Arena pairings, made one at a time as games end, with no wait for a round to end. */
#pragma once

#include "tools/match/event/event.h"

/* The encounters begun so far. `Arena arena = {0};` has none. */
typedef struct {
    int encounters[MAX_ENGINES];
    int latest[MAX_ENGINES];  /* the number, from 1, of each engine's last encounter; 0 for none */
    int balance[MAX_ENGINES]; /* encounters begun as North, less those begun as South */
    int meetings[MAX_ENGINES][MAX_ENGINES];
    int last_meeting[MAX_ENGINES][MAX_ENGINES]; /* numbered likewise */
    int total;
} Arena;

/* The engine that has played least meets one that is near it in points, but not the one that it
 * has just met, if there is another. */
Pairing arena_pair(const Arena *arena, int engine_count, const double points[MAX_ENGINES]);

void arena_note(Arena *arena, Pairing pairing);
