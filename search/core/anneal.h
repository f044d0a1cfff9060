/* Improves a turn by changing one move at a time, and at first also keeping small losses. */
#pragma once

#include "search/core/judge.h"

/* The moves that a plan can be made of, those that depend on another move included. */
typedef struct {
    const Position *position;
    int ply;
    int room; /* for moves in a plan */
    int count;
    struct {
        Square from;
        uint8_t unit, count;
        uint8_t cells[MAX_DESTINATIONS];
    } movers[MAX_UNITS];
    int8_t mover_of[MAX_UNITS]; /* each unit's place in `movers`, or -1 */
} Repertoire;

void repertoire_init(Repertoire *repertoire, const Position *position, int ply)
    PER_PATH(repertoire_init);

/* The best turn met in `steps` changes from `start`, or the first that scores `enough`. */
Candidate anneal(Worker *worker, const Repertoire *repertoire, Candidate start, int steps,
                 int enough) PER_PATH(anneal);
