/* Brings the networks up to date as a unit is lifted from its square, and as it is dropped on
 * another. It is inline because it is most of the work of playing an action. */
#pragma once

#include "src/game/network.h"
#include "src/game/online.h"

/* Whether the friends that touched a unit on a square reach each other without it. At the edge of
 * the board, junk in the block makes the counts differ. */
LANES_INLINE bool leaves_no_gap(const Position *position, Side side, Square square,
                                UnitSet friends) {
    return rules_have(position->rules, RULE_RELAYS_TOUCH) &&
           unbroken_ring_sizes[bitboard_block(&position->occupied[side], square)] ==
               bits_count(friends);
}

/* Whether a unit's move can be followed from who was online before it. Unless late relays radiate,
 * it matters in which wave a unit comes online. */
LANES_INLINE bool moves_locally(const Position *position, Side side, int unit) {
    const Rules needed = bit(RULE_NETWORKS) | bit(RULE_LATE_RELAYS_RADIATE);
    return unit >= position->armies[side].relay_count && !(~position->rules & needed) &&
           position->source_slots <= USUAL_SOURCES;
}

LANES_INLINE Quad usual_lights(const Position *position, Side side) {
    const Source(*sources)[SIDES] = position->sources;
    return (Quad){sources[0][side].lights, sources[1][side].lights, sources[2][side].lights,
                  sources[3][side].lights};
}

/* Takes offline whoever depended on a unit, which no longer counts as alive. Its bonds and lights
 * stay until it is dropped. */
LANES_INLINE void network_lift_friend(Position *position, Side side, int unit, Square from) {
    Army *army = &position->armies[side];
    if (!moves_locally(position, side, unit))
        return;
    army->online &= ~bit(unit);
    UnitSet friends = army->touching[unit];
    Quad lights = usual_lights(position, side);
    bool was_lit = quad_to_bits((Quad)((lights & bit(unit)) == 0)) != QUAD_ALL;
    UnitSet lit = quad_join(lights & quad_from_bits(army->direct));
    /* Most units pass nothing on that their neighbours do not get another way. */
    if (leaves_no_gap(position, side, from, friends) && (lit & friends || !was_lit))
        return;
    UnitSet dependents = friends & army->online;
    Connection found = {lit & army->alive, army->direct & army->relays};
    connection_spread(&found, position, side, army->alive, dependents);
    if (dependents & ~found.online)
        connection_record(army, found);
}

/* For a unit that now stands on a square, or on NO_SQUARE, with these neighbours. */
LANES_INLINE void network_drop_friend(Position *position, Side side, int unit, Square to,
                                      UnitSet neighbours) {
    Army *army = &position->armies[side];
    relation_toggle(army->touching, unit, army->touching[unit] ^ neighbours);
    Quad missed = (Quad)(segments_reach(&position->segments[side], coordinates_of(to)) == 0);
    Quad lights = (usual_lights(position, side) | bit(unit)) ^ (missed & bit(unit));
    for (int index = 0; index < USUAL_SOURCES; index++)
        position->sources[index][side].lights = lights[index];

    if (__builtin_expect(position->source_slots > USUAL_SOURCES || to == NO_SQUARE, 0)) {
        network_follow_rare(position, side, unit, to);
    } else if (!moves_locally(position, side, unit)) {
        if (unit < army->relay_count)
            place_relay(position, side, unit, to);
        connect_army(position, side);
    } else {
        UnitSet links =
            (neighbours & army->online) | (~quad_to_bits(missed) & (uint32_t)army_sources(army));
        army->online |= links ? bit(unit) : 0;
        if (!(neighbours & ~army->online))
            return;
        Connection found = {army->online, army->radiating};
        connection_spread(&found, position, side, army->alive, army->alive);
        connection_record(army, found);
    }
}

/* Lengthens the lines that ended at an enemy troop, which no longer counts as alive. */
LANES_INLINE void network_lift_enemy(Position *position, Side side, Square from) {
    Quad opened = segments_stop_at(&position->segments[side], coordinates_of(from));
    UnitSet changes = 0;
    FOR_EACH_BIT (index, quad_to_bits((Quad)(opened != 0)))
        changes |= trace_source(position, side, index);
    if (__builtin_expect(changes || position->source_slots > USUAL_SOURCES, 0))
        network_retrace(position, side, from);
}

LANES_INLINE void network_drop_enemy(Position *position, Side side, Square to) {
    Quad closed = segments_reach(&position->segments[side], coordinates_of(to));
    UnitSet changes = 0;
    FOR_EACH_BIT (index, quad_to_bits((Quad)(closed != 0)))
        changes |= cut_source(position, side, index, to);
    if (__builtin_expect(changes || position->source_slots > USUAL_SOURCES, 0))
        network_retrace(position, side, to);
}
