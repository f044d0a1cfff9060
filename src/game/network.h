/* Lines of communication: which units are online, kept up to date action by action. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

static inline bool source_radiates(const Position *position, Side side, int index) {
    const Army *army = &position->armies[side];
    return index < army->relay_count ? bits_have(army->radiating, index)
                                     : rules_have(position->rules, RULE_NETWORKS);
}

/* Works out both networks from the units, the arsenals and the map alone. */
void network_rebuild(Position *position) PER_PATH(network_rebuild);

/* Whether the networks are what network_rebuild would make them. */
bool network_is_current(const Position *position) PER_PATH(network_is_current);

/* Where network_update.h hands over once it has seen to the first USUAL_SOURCES. Both follow the
 * friend, or the enemy, through any other sources, and work out who is online. */
void network_follow_rare(Position *position, Side side, int unit, Square square)
    PER_PATH(network_follow_rare);
void network_retrace(Position *position, Side side, Square square) PER_PATH(network_retrace);

/* Removes one of a side's arsenals, by its index among them, and updates that side's network. */
void network_remove_arsenal(Position *position, Side side, int index)
    PER_PATH(network_remove_arsenal);

/* The squares on the side's lines. */
void network_lit_squares(const Position *position, Side side, Bitboard *lit)
    PER_PATH(network_lit_squares);

/* Whether a square is lit, holds an online unit of the side or touches one. */
bool network_covers(const Position *position, Side side, Square square) PER_PATH(network_covers);
