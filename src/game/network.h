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

/* Updates a side's network after its unit has moved or been destroyed. */
void network_follow_friend(Position *position, Side side, int unit) PER_PATH(network_follow_friend);

/* Updates a side's network after an enemy troop has left `from` and entered `to`, which is
 * NO_SQUARE if it was destroyed. */
void network_follow_enemy(Position *position, Side side, Square from, Square to)
    PER_PATH(network_follow_enemy);

/* Works out who is online from the sources and the contacts as they are recorded. */
void network_connect(Position *position, Side side) PER_PATH(network_connect);

/* The units that would be online if one of their friends left the board. */
UnitSet network_online_without(const Position *position, Side side, int unit)
    PER_PATH(network_online_without);

/* The squares on the side's lines. */
void network_lit_squares(const Position *position, Side side, Bitboard *lit)
    PER_PATH(network_lit_squares);

/* Whether a square is lit, holds an online unit of the side or touches one. */
bool network_covers(const Position *position, Side side, Square square) PER_PATH(network_covers);
