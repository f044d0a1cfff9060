/* Brings a side's network up to date after one unit has moved or been destroyed. It is inline
 * because it is most of the work of playing an action. */
#pragma once

#include "src/game/lines.h"
#include "src/game/network.h"
#include "src/simd/relation.h"

typedef struct {
    UnitSet online, radiating;
} Connection;

/* Lets the relays radiate, and brings those on their lines online. If `chain`, the relays that they
 * light radiate in turn. `present` is the living units, or some of them. */
LANES_INLINE void connection_radiate(Connection *found, const Position *position, Side side,
                                     UnitSet present, UnitSet relays, bool chain) {
    while (relays) {
        found->radiating |= relays;
        FOR_EACH_BIT (relay, relays)
            found->online |= position->sources[relay][side].lights & present;
        relays = chain ? found->online & position->armies[side].relays & ~found->radiating : 0;
    }
}

/* What the arsenals and their chains of relays light. */
LANES_INLINE Connection connection_begin(const Position *position, Side side, UnitSet present) {
    const Army *army = &position->armies[side];
    if (!rules_have(position->rules, RULE_NETWORKS))
        return (Connection){present, 0};
    Connection found = {0};
    FOR_EACH_BIT (index, bit(army->arsenal_count) - 1)
        found.online |= position_arsenal(position, side, index)->lights & present;
    connection_radiate(&found, position, side, present, found.online & army->relays, true);
    return found;
}

/* Goes on by waves of contact, until the goal is online or nothing more is. */
LANES_INLINE void connection_spread(Connection *found, const Position *position, Side side,
                                    UnitSet present, UnitSet goal) {
    const Army *army = &position->armies[side];
    UnitSet touchable =
        rules_have(position->rules, RULE_RELAYS_TOUCH) ? present : present & ~army->relays;
    while (goal & ~found->online) {
        UnitSet before = found->online;
        found->online |= relation_image(army->touching, before) & touchable;
        if (found->online == before)
            return;
        UnitSet relays = (found->online ^ before) & army->relays;
        if (__builtin_expect(relays, 0) &&
            rules_have(position->rules, RULE_ADJACENT_RELAYS_RADIATE))
            connection_radiate(found, position, side, present, relays,
                               rules_have(position->rules, RULE_LATE_RELAYS_RADIATE));
    }
}

/* Works out who is online from the sources and the contacts as they are recorded. */
LANES_INLINE void connect_army(Position *position, Side side) {
    Army *army = &position->armies[side];
    Connection found = connection_begin(position, side, army->alive);
    army->direct = (uint8_t)(found.radiating | ~army->relays);
    connection_spread(&found, position, side, army->alive, army->alive);
    army->online = found.online;
    army->radiating = found.radiating;
}

/* Returns the units that the source now lights and did not, or the reverse. */
LANES_INLINE UnitSet trace_source(Position *position, Side side, int index) {
    Source *source = &position->sources[index][side];
    UnitSet before = source->lights;
    Lengths lengths = trace_lines(position, side, source);
    if (index < USUAL_SOURCES)
        segments_set(&position->segments[side], index, source->square, lengths);
    return before ^ source->lights;
}

/* NO_SQUARE removes it. */
LANES_INLINE void place_relay(Position *position, Side side, int relay, Square square) {
    Source *source = &position->sources[relay][side];
    if (square != NO_SQUARE) {
        source->row = (int8_t)coordinates_of(square)->rows;
        source->column = (int8_t)coordinates_of(square)->columns;
        source->square = square;
        trace_source(position, side, relay);
        return;
    }
    *source = (Source){.square = NO_SQUARE};
    if (relay < USUAL_SOURCES)
        segments_clear(&position->segments[side], relay);
}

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
    const Rules needed = (Rules)(bit(RULE_NETWORKS) | bit(RULE_LATE_RELAYS_RADIATE));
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
