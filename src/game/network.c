#include "src/game/network.h"

#include "src/game/online.h"

static inline int source_count(const Army *army) {
    return army->relay_count + army->arsenal_count;
}

static bool reaches(const Source *source, Square square, int slack) {
    return square != NO_SQUARE &&
           source_reaches(source, square_row(square), square_column(square), slack);
}

void network_follow_rare(Position *position, Side side, int unit, Square square) {
    const Army *army = &position->armies[side];
    for (int index = USUAL_SOURCES; index < source_count(army); index++) {
        Source *source = &position->sources[index][side];
        source->lights = (source->lights & ~bit(unit)) | (UnitSet)reaches(source, square, 0)
                                                             << unit;
    }
    if (unit < army->relay_count)
        place_relay(position, side, unit, square);
    connect_army(position, side);
}

void network_retrace(Position *position, Side side, Square square) {
    for (int index = USUAL_SOURCES; index < source_count(&position->armies[side]); index++) {
        const Source *source = &position->sources[index][side];
        if (reaches(source, square, 1))
            trace_source(position, side, index);
    }
    connect_army(position, side);
}

static void rebuild_sources(Position *position, Side side) {
    const Army *army = &position->armies[side];
    for (int index = 0; index < USUAL_SOURCES; index++)
        segments_clear(&position->segments[side], index);
    FOR_EACH_BIT (relay, army->relays & army->alive)
        place_relay(position, side, relay, army_square(army, relay));
    for (int index = army->relay_count; index < source_count(army); index++)
        trace_source(position, side, index);
    connect_army(position, side);
}

void network_rebuild(Position *position) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        Army *army = &position->armies[side];
        for (int unit = 0; unit < MAX_UNITS; unit++)
            army->touching[unit] = army_within(army, army->row[unit], army->column[unit], 1) &
                                   army->alive & ~bit(unit);
        rebuild_sources(position, side);
    }
}

void network_remove_arsenal(Position *position, Side side, int index) {
    Army *army = &position->armies[side];
    int last = army->relay_count + --army->arsenal_count;
    for (int slot = army->relay_count + index; slot < last; slot++)
        position->sources[slot][side] = position->sources[slot + 1][side];
    position->sources[last][side] = (Source){0};
    rebuild_sources(position, side);
}

bool network_is_current(const Position *position) {
    Position rebuilt;
    position_copy(&rebuilt, position);
    network_rebuild(&rebuilt);
    size_t bytes = offsetof(Position, sources) + position->source_slots * sizeof *position->sources;
    return memcmp((const char *)&rebuilt, (const char *)position, bytes) == 0;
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
