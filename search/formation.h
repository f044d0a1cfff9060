/* Sound deployments for any map: compact, online, and with the relays behind the fighting units. */
#pragma once

#include "src/book/deployment.h"

/* Where each unit of a standard army stands; deployment_kind says which unit it is. */
typedef struct {
    Square squares[ARMY_UNITS];
    Side side;
} Formation;

/* Adds the units to a setup. */
void formation_place(const Formation *formation, Setup *setup);

/* A random sound formation, all online and in the side's half of `terrain`, which has no units.
 * False if there is no room for one. It takes under a millisecond. */
bool formation_random(const Setup *terrain, Rules rules, Side side, Random *random,
                      Formation *formation);

/* The same, but just packed: the fighters as near to `centre` as can be, and the relays to `rear`.
 */
bool formation_huddle(const Setup *terrain, Rules rules, Side side, Square centre, Square rear,
                      Formation *formation);

/* A random change: one unit goes to another free square of its half, or two change places. It may
 * leave units offline. */
void formation_mutate(Formation *formation, const Position *position, Random *random);

/* Moves the side's units in a position from one formation to another. */
void formation_switch(Position *position, const Formation *from, const Formation *to);

/* How far the side's army is from sound, in about hundredths of an infantry. */
int formation_faults(const Position *position, Side side);
