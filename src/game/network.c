#include "src/game/network.h"

#include "src/game/lines.h"
#include "src/simd/relation.h"

static int source_count(const Army *army) {
    return army->relay_count + army->arsenal_count;
}

static void place_relay(Position *position, Side side, int relay) {
    const Army *army = &position->armies[side];
    Source *source = &position->sources[relay][side];
    if (bits_have(army->alive, relay)) {
        source->row = army->row[relay];
        source->column = army->column[relay];
        source->square = army_square(army, relay);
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

typedef struct {
    UnitSet online, radiating;
} Connection;

/* Lets the relays radiate, and brings those on their lines online. If `chain`, the relays that they
 * light radiate in turn. */
LANES_INLINE void radiate(const Position *position, Side side, UnitSet present, UnitSet relays,
                          bool chain, Connection *found) {
    while (relays) {
        found->radiating |= relays;
        FOR_EACH_BIT (relay, relays)
            found->online |= position->sources[relay][side].lights & present;
        relays = chain ? found->online & position->armies[side].relays & ~found->radiating : 0;
    }
}

/* The network of an army that had only these of its living units. */
LANES_INLINE Connection connect(const Position *position, Side side, UnitSet present) {
    const Army *army = &position->armies[side];
    if (!rules_have(position->rules, RULE_NETWORKS))
        return (Connection){present, 0};
    Connection found = {0};
    for (int index = 0; index < army->arsenal_count; index++)
        found.online |= position_arsenal(position, side, index)->lights & present;
    radiate(position, side, present, found.online & army->relays, true, &found);

    UnitSet by_contact =
        rules_have(position->rules, RULE_ADJACENT_RELAYS_RADIATE) ? army->relays : 0;
    bool chain = rules_have(position->rules, RULE_LATE_RELAYS_RADIATE);
    UnitSet touchable =
        rules_have(position->rules, RULE_RELAYS_TOUCH) ? present : present & ~army->relays;
    while (touchable & ~found.online) {
        UnitSet wave = relation_image(army->touching, found.online) & touchable & ~found.online;
        if (!wave)
            break;
        found.online |= wave;
        radiate(position, side, present, wave & by_contact, chain, &found);
    }
    return found;
}

void network_connect(Position *position, Side side) {
    Army *army = &position->armies[side];
    Connection found = connect(position, side, army->alive);
    army->online = found.online;
    army->radiating = found.radiating;
}

UnitSet network_online_without(const Position *position, Side side, int unit) {
    return connect(position, side, position->armies[side].alive & ~bit(unit)).online;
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

/* Whether a fighting unit's move is sure to leave the same units online: it joins no offline
 * friend, and each contact and each source that it lost still reaches it by way of a neighbour. */
static inline bool keeps_network(const Position *position, const Army *army, int unit,
                                 UnitSet former, bool lost_source) {
    UnitSet neighbours = army->touching[unit];
    UnitSet offline = (neighbours | bit(unit)) & ~army->online;
    UnitSet lost = former & ~neighbours & ~relation_image(army->touching, neighbours);
    /* Unless late relays radiate, it also matters in which wave a unit comes online. */
    return !(offline | lost | lost_source) & rules_have(position->rules, RULE_LATE_RELAYS_RADIATE);
}

void network_follow_friend(Position *position, Side side, int unit) {
    Army *army = &position->armies[side];
    bool alive = bits_have(army->alive, unit);
    UnitSet former = army->touching[unit];
    UnitSet neighbours = neighbours_of(army, unit);
    UnitSet changes = former ^ neighbours;
    relation_toggle(army->touching, unit, changes);

    int row = alive ? army->row[unit] : 0;
    int column = alive ? army->column[unit] : 0;
    bool lost_source = false;
    for (int index = 0; index < source_count(army); index++) {
        Source *source = &position->sources[index][side];
        UnitSet before = source->lights;
        UnitSet lit = (UnitSet)(alive & source_reaches(source, row, column, 0)) << unit;
        source->lights = (before & ~bit(unit)) | lit;
        changes |= before ^ source->lights;
        lost_source |= bits_have(before & ~lit, unit) & !(before & neighbours);
    }
    if (unit < army->relay_count)
        place_relay(position, side, unit);
    else if (alive && (!changes | keeps_network(position, army, unit, former, lost_source)))
        return;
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
