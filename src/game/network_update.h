/* Brings a side's network up to date after one unit has moved or been destroyed. It is inline
 * because it is most of the work of playing an action. */
#pragma once

#include "src/game/network.h"
#include "src/game/online.h"

/* For a fighting unit that joined no offline friend, so that nobody comes online. If it and the
 * friends that it left are still online, nothing has changed, and the waves can stop there. */
LANES_INLINE void reconnect_around(Position *position, Side side, Quad lights, UnitSet affected,
                                   UnitSet stranded) {
    Army *army = &position->armies[side];
    Connection found = {quad_join(lights & quad_from_bits(army->direct)),
                        army->direct & army->relays};
    UnitSet goal = affected & ~stranded;
    connection_spread(&found, position, side, army->alive, goal);
    army->online &= ~stranded;
    if (goal & ~found.online) {
        army->online = found.online;
        army->radiating = found.radiating;
    }
}

/* For a unit that now stands on a square, or on NO_SQUARE, and has these neighbours there. */
LANES_INLINE void network_follow_friend(Position *position, Side side, int unit, Square square,
                                        UnitSet neighbours) {
    Army *army = &position->armies[side];
    UnitSet former = army->touching[unit];
    relation_toggle(army->touching, unit, former ^ neighbours);

    Source(*sources)[SIDES] = position->sources;
    Quad missed = (Quad)(segments_reach(&position->segments[side], coordinates_of(square)) == 0);
    Quad lights = {sources[0][side].lights, sources[1][side].lights, sources[2][side].lights,
                   sources[3][side].lights};
    lights = (lights | bit(unit)) ^ (missed & bit(unit));
    for (int index = 0; index < USUAL_SOURCES; index++)
        sources[index][side].lights = lights[index];

    /* Unless late relays radiate, it matters in which wave a unit comes online. */
    const Rules needed = bit(RULE_NETWORKS) | bit(RULE_LATE_RELAYS_RADIATE);
    if (__builtin_expect(position->source_slots > USUAL_SOURCES || square == NO_SQUARE, 0)) {
        network_follow_rare(position, side, unit, square);
    } else if (unit < army->relay_count || (~position->rules & needed) ||
               ((neighbours | bit(unit)) & ~army->online)) {
        if (unit < army->relay_count)
            place_relay(position, side, unit, square);
        connect_army(position, side);
    } else {
        bool is_alone = !neighbours & (quad_to_bits(missed) == QUAD_ALL);
        reconnect_around(position, side, lights, former | bit(unit), (UnitSet)is_alone << unit);
    }
}

/* For an enemy troop that has left one square and entered another, or NO_SQUARE. */
LANES_INLINE void network_follow_enemy(Position *position, Side side, Square from, Square to) {
    const Segments *segments = &position->segments[side];
    Quad met = segments_stop_at(segments, coordinates_of(from)) |
               segments_reach(segments, coordinates_of(to));
    UnitSet changes = 0;
    FOR_EACH_BIT (index, quad_to_bits((Quad)(met == 0)) ^ QUAD_ALL)
        changes |= trace_source(position, side, index);
    if (__builtin_expect(changes || position->source_slots > USUAL_SOURCES, 0))
        network_retrace(position, side, from, to);
}
