/* Works out who is online, from the sources and the contacts. */
#pragma once

#include "src/game/lines.h"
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

LANES_INLINE void connection_record(Army *army, Connection found) {
    army->online = found.online;
    army->radiating = found.radiating;
}

/* Works out who is online from the sources and the contacts as they are recorded. */
LANES_INLINE void connect_army(Position *position, Side side) {
    Army *army = &position->armies[side];
    Connection found = connection_begin(position, side, army->alive);
    army->direct = (uint8_t)(found.radiating | ~army->relays);
    connection_spread(&found, position, side, army->alive, army->alive);
    connection_record(army, found);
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

/* The same, if all that has changed is that an enemy troop stands on one of its lines. */
LANES_INLINE UnitSet cut_source(Position *position, Side side, int index, Square square) {
    Source *source = &position->sources[index][side];
    UnitSet before = source->lights;
    const Coordinates *at = coordinates_of(square);
    Bearing cut = bearing_between(bearing_place(source->row, source->column),
                                  bearing_place((int8_t)at->rows, (int8_t)at->columns));
    Lengths lengths = lengths_cut(lengths_load(source->length), cut);
    source->lights = offsets_on_lines(
        army_offsets_from(&position->armies[side], coordinates_of(source->square)), lengths);
    memcpy(source->length, &lengths, DIRECTIONS);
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
