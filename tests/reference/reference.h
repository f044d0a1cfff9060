/* The rules written to be plainly right: square by square, with both networks traced from scratch
 * after every action. It shares only types with src/game, which is tested and timed against it. */
#pragma once

#include "src/game/action.h"
#include "src/game/outcome.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

typedef struct {
    bool lit[SQUARES];
    bool online[SQUARES]; /* true only where a unit of this side stands */
} ReferenceNetwork;

/* A plain value: copy it by assignment. */
typedef struct {
    Setup setup;
    Rules rules;
    ReferenceNetwork networks[SIDES];
} Reference;

typedef struct {
    int attack, defense;
    int terrain;             /* the part of the defense that belongs to no unit */
    uint8_t shares[SQUARES]; /* what the unit on each square adds to its side's total */
} ReferenceCombat;

/* Takes the setups that position_init takes. */
void reference_init(Reference *game, const Setup *setup, Rules rules);

/* A move, an attack, `pass` or entering battle, which reference_allows must allow. */
void reference_play(Reference *game, Action action);

bool reference_allows(const Reference *game, Action action);
void reference_list_actions(const Reference *game, ActionList *list);
Outcome reference_outcome(const Reference *game);
uint64_t reference_perft(const Reference *game, int depth);

/* Works out game->networks from the board. */
void reference_trace_networks(Reference *game);

/* Whether a square is lit, holds an online unit of the side or touches one. */
bool reference_is_covered(const Reference *game, Side side, Square square);

/* Where the unit on `from` could go, whether or not it may move now; returns how many. */
int reference_destinations(const Reference *game, Square from, Square found[MAX_DESTINATIONS]);

/* An attack on the unit of either side that stands on `target`. */
void reference_combat(const Reference *game, Square target, ReferenceCombat *combat);
