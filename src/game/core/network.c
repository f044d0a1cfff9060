#include "src/game/core/network.h"

#include "src/game/bearing.h"
#include "src/game/core/army.h"
#include "src/simd/relation.h"

static int source_count(const Army *army) {
    return army->relay_count + army->arsenal_count;
}

/* Whether a square is the source's own, on one of its lines, or within `slack` of a line's end. */
static inline bool source_reaches(const Source *source, int row, int column, int slack) {
    Bearing bearing = bearing_of(row - source->row, column - source->column);
    return (bearing.distance <= source->length[bearing.direction] + slack) &
           (source->square != NO_SQUARE);
}

static inline UnitSet units_on_lines(const Source *source, const Army *army) {
    uint8_t lengths[LOOKUP_SIZE] = {0};
    memcpy(lengths, source->length, DIRECTIONS);
    Offsets offsets = army_offsets(army, source->row, source->column);
    Lanes row_sign = lanes_min(lanes_max(offsets.rows, lanes_splat(-1)), lanes_splat(1));
    Lanes column_sign = lanes_min(lanes_max(offsets.columns, lanes_splat(-1)), lanes_splat(1));
    /* Directions number the 3 by 3 signs row by row, leaving out the centre. */
    Lanes from_centre = lanes_add(lanes_add(row_sign, row_sign), lanes_add(row_sign, column_sign));
    Lanes direction = lanes_add(lanes_add(from_centre, lanes_splat(4)),
                                lanes_greater(from_centre, lanes_splat(0)));
    Lanes beyond = lanes_greater(offsets_distance(offsets), lanes_lookup(lengths, direction));
    return lanes_to_bits(lanes_without(offsets_in_line(offsets), beyond));
}

static void trace_lines(const Position *position, Side side, Source *source) {
    const Army *enemy = &position->armies[side_other(side)];
    memcpy(source->length, position->map->sight[source->square], DIRECTIONS);
    FOR_EACH_BIT (unit, army_in_line(enemy, source->row, source->column, COLUMNS) & enemy->troops) {
        Bearing cut =
            bearing_of(enemy->row[unit] - source->row, enemy->column[unit] - source->column);
        source->length[cut.direction] =
            (uint8_t)int_min(source->length[cut.direction], cut.distance - 1);
    }
    source->lights = units_on_lines(source, &position->armies[side]);
}

static void place_relay(Position *position, Side side, int relay) {
    const Army *army = &position->armies[side];
    Source *source = &position->sources[relay][side];
    if (bits_have(army->alive, relay)) {
        *source = source_at(army_square(army, relay));
        trace_lines(position, side, source);
    } else {
        *source = (Source){.square = NO_SQUARE};
    }
}

static inline UnitSet neighbours_of(const Army *army, int unit) {
    if (!bits_have(army->alive, unit))
        return 0;
    return army_within(army, army->row[unit], army->column[unit], 1) & ~bit(unit);
}

/* Lets the relays radiate, and returns the lit units with theirs added. If `chain`, the relays that
 * they light radiate in turn. */
static inline UnitSet radiate(Position *position, Side side, UnitSet lit, UnitSet relays,
                              bool chain) {
    Army *army = &position->armies[side];
    while (relays) {
        army->radiating |= relays;
        FOR_EACH_BIT (relay, relays)
            lit |= position->sources[relay][side].lights;
        relays = chain ? lit & army->relays & ~army->radiating : 0;
    }
    return lit;
}

void network_connect(Position *position, Side side) {
    Army *army = &position->armies[side];
    army->radiating = 0;
    if (!rules_have(position->rules, RULE_NETWORKS)) {
        army->online = army->alive;
        return;
    }
    UnitSet online = 0;
    for (int index = 0; index < army->arsenal_count; index++)
        online |= position_arsenal(position, side, index)->lights;
    online = radiate(position, side, online, online & army->relays, true);

    UnitSet by_contact =
        rules_have(position->rules, RULE_ADJACENT_RELAYS_RADIATE) ? army->relays : 0;
    bool chain = rules_have(position->rules, RULE_LATE_RELAYS_RADIATE);
    while (online != army->alive) {
        UnitSet wave = relation_image(army->touching, online) & ~online;
        if (!wave)
            break;
        online = radiate(position, side, online | wave, wave & by_contact, chain);
    }
    army->online = online;
}

void network_rebuild(Position *position) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        Army *army = &position->armies[side];
        for (int unit = 0; unit < MAX_UNITS; unit++)
            army->touching[unit] = neighbours_of(army, unit);
        for (int relay = 0; relay < army->relay_count; relay++)
            place_relay(position, side, relay);
        for (int index = army->relay_count; index < source_count(army); index++)
            trace_lines(position, side, &position->sources[index][side]);
        network_connect(position, side);
    }
}

bool network_is_current(const Position *position) {
    Position rebuilt;
    position_copy(&rebuilt, position);
    network_rebuild(&rebuilt);
    bool same = memcmp(rebuilt.sources, position->sources,
                       position->source_slots * sizeof position->sources[0]) == 0;
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *kept = &position->armies[side];
        const Army *fresh = &rebuilt.armies[side];
        same = same && kept->online == fresh->online && kept->radiating == fresh->radiating &&
               memcmp(kept->touching, fresh->touching, sizeof kept->touching) == 0;
    }
    return same;
}

void network_follow_friend(Position *position, Side side, int unit) {
    Army *army = &position->armies[side];
    bool alive = bits_have(army->alive, unit);
    UnitSet changes = army->touching[unit] ^ neighbours_of(army, unit);
    relation_toggle(army->touching, unit, changes);

    int row = alive ? army->row[unit] : 0;
    int column = alive ? army->column[unit] : 0;
    for (int index = 0; index < source_count(army); index++) {
        Source *source = &position->sources[index][side];
        UnitSet lit = (UnitSet)(alive & source_reaches(source, row, column, 0)) << unit;
        changes |= (source->lights & bit(unit)) ^ lit;
        source->lights = (source->lights & ~bit(unit)) | lit;
    }
    if (unit < army->relay_count)
        place_relay(position, side, unit);
    if (changes || !alive || unit < army->relay_count)
        network_connect(position, side);
}

void network_follow_enemy(Position *position, Side side, Square from, Square to) {
    if (to == NO_SQUARE)
        to = from;
    UnitSet changes = 0;
    for (int index = 0; index < source_count(&position->armies[side]); index++) {
        Source *source = &position->sources[index][side];
        bool opens = source_reaches(source, square_row(from), square_column(from), 1);
        bool cuts = source_reaches(source, square_row(to), square_column(to), 0);
        if (opens | cuts) {
            UnitSet before = source->lights;
            trace_lines(position, side, source);
            changes |= before ^ source->lights;
        }
    }
    if (changes)
        network_connect(position, side);
}

static bool source_radiates(const Position *position, Side side, int index) {
    const Army *army = &position->armies[side];
    return index < army->relay_count ? bits_have(army->radiating, index)
                                     : rules_have(position->rules, RULE_NETWORKS);
}

void network_lit_squares(const Position *position, Side side, Bitboard *lit) {
    *lit = (Bitboard){{0}};
    for (int index = 0; index < source_count(&position->armies[side]); index++) {
        const Source *source = &position->sources[index][side];
        if (!source_radiates(position, side, index))
            continue;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            for (int distance = 0; distance <= source->length[direction]; distance++)
                bitboard_add(lit, (Square)(source->square + distance * direction_step(direction)));
    }
}

bool network_covers(const Position *position, Side side, Square square) {
    const Army *army = &position->armies[side];
    int row = square_row(square);
    int column = square_column(square);
    for (int index = 0; index < source_count(army); index++)
        if (source_radiates(position, side, index) &&
            source_reaches(&position->sources[index][side], row, column, 0))
            return true;
    return army_within(army, row, column, 1) & army->online;
}
