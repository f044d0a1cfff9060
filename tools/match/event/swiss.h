/* Swiss pairings: engines with like points meet, never twice, on sides that even out. Where their
 * number is odd, the lowest that can be spared and has had no bye gets one. */
#pragma once

#include "tools/match/event/event.h"

/* A seat is an engine or, after the last of an odd number, the bye. */
typedef struct {
    uint64_t met[MAX_ENGINES]; /* a bit for each seat */
    int balance[MAX_ENGINES];  /* games as North, less games as South */
    bool was_north[MAX_ENGINES];
} SwissHistory;

typedef struct {
    const Event *event;
    int round; /* the next to be paired */
    SwissHistory history;
    /* A way to pair every round that is left, so that no round can come to a dead end. */
    Pairing rounds[MAX_ENGINES][MAX_ENGINES / 2];
} Swiss;

void swiss_init(Swiss *swiss, const Event *event);

/* Pairs the next of the event's rounds. The same points always give the same pairings. */
void swiss_pair_round(Swiss *swiss, const double points[MAX_ENGINES],
                      Pairing pairings[MAX_ENGINES / 2]);
