/* Brings a side's network up to date after one unit has moved or been destroyed. It is inline
 * because it is most of the work of playing an action. */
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

/* For a fighting unit that joined no offline friend, so that nobody comes online. If the goal, it
 * and the friends that it left, is still online, nothing has changed and the waves can stop. */
LANES_INLINE void reconnect_around(Position *position, Side side, UnitSet lit, UnitSet goal) {
    Army *army = &position->armies[side];
    Connection found = {lit, army->direct & army->relays};
    connection_spread(&found, position, side, army->alive, goal);
    if (goal & ~found.online) {
        army->online = found.online;
        army->radiating = found.radiating;
    }
}

/* For a unit that has left one square and stands on another, or on NO_SQUARE, with these
 * neighbours. The bitboards must not show it there yet. */
LANES_INLINE void network_follow_friend(Position *position, Side side, int unit, Move move,
                                        UnitSet neighbours) {
    Army *army = &position->armies[side];
    UnitSet former = army->touching[unit];
    relation_toggle(army->touching, unit, former ^ neighbours);

    Source(*sources)[SIDES] = position->sources;
    Quad missed = (Quad)(segments_reach(&position->segments[side], coordinates_of(move.to)) == 0);
    Quad lights = {sources[0][side].lights, sources[1][side].lights, sources[2][side].lights,
                   sources[3][side].lights};
    bool was_lit = quad_to_bits((Quad)((lights & bit(unit)) == 0)) != QUAD_ALL;
    lights = (lights | bit(unit)) ^ (missed & bit(unit));
    for (int index = 0; index < USUAL_SOURCES; index++)
        sources[index][side].lights = lights[index];

    /* Unless late relays radiate, it matters in which wave a unit comes online. */
    const Rules needed = bit(RULE_NETWORKS) | bit(RULE_LATE_RELAYS_RADIATE);
    if (__builtin_expect(position->source_slots > USUAL_SOURCES || move.to == NO_SQUARE, 0)) {
        network_follow_rare(position, side, unit, move.to);
    } else if (unit < army->relay_count || (~position->rules & needed) ||
               ((neighbours | bit(unit)) & ~army->online)) {
        if (unit < army->relay_count)
            place_relay(position, side, unit, move.to);
        connect_army(position, side);
    } else {
        UnitSet links = neighbours | (~quad_to_bits(missed) & (uint32_t)army_sources(army));
        army->online ^= links ? 0 : bit(unit);
        /* Most units pass nothing on that their neighbours do not get another way. */
        bool has_no_gap = leaves_no_gap(position, side, move.from, former);
        if (has_no_gap && !was_lit)
            return;
        UnitSet lit = quad_join(lights & quad_from_bits(army->direct));
        if (!has_no_gap || !(former & lit))
            reconnect_around(position, side, lit, (former | bit(unit)) & army->online);
    }
}

/* For an enemy troop that has left one square and entered another, or NO_SQUARE. */
LANES_INLINE void network_follow_enemy(Position *position, Side side, Square from, Square to) {
    const Segments *segments = &position->segments[side];
    uint32_t opened = quad_to_bits((Quad)(segments_stop_at(segments, coordinates_of(from)) != 0));
    uint32_t closed = quad_to_bits((Quad)(segments_reach(segments, coordinates_of(to)) != 0));
    UnitSet changes = 0;
    FOR_EACH_BIT (index, opened)
        changes |= trace_source(position, side, index);
    FOR_EACH_BIT (index, closed)
        changes |= cut_source(position, side, index, to);
    if (__builtin_expect(changes || position->source_slots > USUAL_SOURCES, 0))
        network_retrace(position, side, from, to);
}
