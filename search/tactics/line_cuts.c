#include "search/tactics/line_cuts.h"

#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/movegen.h"
#include "src/simd/relation.h"

enum { MOST_LINES_PAIRED = 6 };

static inline UnitSet reaching(const Position *position, Side side, UnitSet units, int row,
                               int column) {
    const Army *army = &position->armies[side];
    Offsets offsets = army_offsets(army, row, column);
    UnitSet found = lanes_to_bits(offsets_within(offsets, 1)) & units;
    FOR_EACH_BIT (unit, lanes_to_bits(offsets_within(offsets, 2)) & units & army->swift & ~found)
        if (bits_have(movegen_destinations(position, side, unit),
                      window_cell(row - army->row[unit], column - army->column[unit])))
            found |= bit(unit);
    return found;
}

UnitSet line_cuts_reachers(const Position *position, Side side, UnitSet units, Square square) {
    return reaching(position, side, units, square_row(square), square_column(square));
}

static inline UnitSet with_contacts(Rules rules, const Army *army, UnitSet units) {
    UnitSet touchable = rules_have(rules, RULE_RELAYS_TOUCH) ? army->alive : ~army->relays;
    for (UnitSet before = 0; units != before && units != army->online;) {
        before = units;
        units |= relation_image(army->touching, units) & touchable;
    }
    return units;
}

/* For each unit, the distances along a line at which it is within its speed. */
typedef struct {
    Lanes first, last;
} Stretch;

/* Narrows it by the units' offsets on one axis, on which the line goes by `step`. */
LANES_INLINE Stretch stretch_within(Stretch stretch, Lanes offsets, int step, Lanes speeds) {
    if (!step)
        return (Stretch){stretch.first,
                         lanes_without(stretch.last, lanes_greater(lanes_abs(offsets), speeds))};
    Lanes ahead = step < 0 ? lanes_subtract(lanes_splat(0), offsets) : offsets;
    return (Stretch){lanes_max(stretch.first, lanes_subtract(ahead, speeds)),
                     lanes_min(stretch.last, lanes_add(ahead, speeds))};
}

/* The distance of the first square before `last` that a cutter can reach, or else `last`. */
static inline int first_cut(const Position *position, Side side, UnitSet cutters,
                            const Source *source, int direction, int last) {
    const Army *enemy = &position->armies[side_other(side)];
    int rows = direction_rows(direction);
    int columns = direction_columns(direction);
    Offsets offsets = army_offsets(enemy, source->row, source->column);
    Lanes speeds = lanes_subtract(lanes_splat(1), lanes_from_bits(enemy->swift));
    Stretch near = {lanes_splat(1), lanes_splat(last - 1)};
    near = stretch_within(near, offsets.rows, rows, speeds);
    near = stretch_within(near, offsets.columns, columns, speeds);
    cutters &= ~lanes_to_bits(lanes_greater(near.first, near.last));
    if (!cutters)
        return last;
    int first = lanes_least(lanes_select(lanes_from_bits(cutters), near.first, lanes_splat(last)));
    for (int distance = first; distance < last; distance++) {
        int row = source->row + distance * rows;
        int column = source->column + distance * columns;
        if (!bitboard_has(&position->units, square_at(row, column)) &&
            reaching(position, side_other(side), cutters, row, column))
            return distance;
    }
    return last;
}

/* Records a source's weak lines to units that are not known to be secure, and returns the units
 * that it lights whatever the cutters do. */
static UnitSet inspect_source(const Position *position, Side side, UnitSet cutters, int index,
                              LineCuts *cuts) {
    const Army *army = &position->armies[side];
    const Source *source = &position->sources[index][side];
    UnitSet on_line[DIRECTIONS] = {0};
    uint8_t last[DIRECTIONS] = {0};
    uint32_t directions = 0;
    UnitSet kept = source->lights;
    FOR_EACH_BIT (unit, source->lights & ~cuts->secure) {
        Bearing bearing =
            bearing_of(army->row[unit] - source->row, army->column[unit] - source->column);
        on_line[bearing.direction] |= bit(unit);
        last[bearing.direction] = (uint8_t)int_max(last[bearing.direction], bearing.distance);
        directions |= (uint32_t)(bearing.distance > 1) << bearing.direction;
    }
    FOR_EACH_BIT (direction, directions) {
        int first = first_cut(position, side, cutters, source, direction, last[direction]);
        if (first == last[direction] || cuts->line_count == MAX_WEAK_LINES)
            continue;
        UnitSet lost = on_line[direction] & ~army_within(army, source->row, source->column, first);
        cuts->lines[cuts->line_count++] =
            (WeakLine){(uint8_t)index, (uint8_t)direction, (uint8_t)first, last[direction], lost};
        kept &= ~lost;
    }
    return kept;
}

/* The online units that are lost when a set of the weak lines is cut. */
static UnitSet lost_by_cutting(const Position *position, Side side, const LineCuts *cuts,
                               uint32_t cut) {
    const Army *army = &position->armies[side];
    UnitSet online = cuts->secure;
    UnitSet relays_done = 0;
    uint64_t sources = (((uint64_t)1 << army->arsenal_count) - 1) << army->relay_count;
    while (sources) {
        for (; sources; sources &= sources - 1) {
            int index = __builtin_ctzll(sources);
            UnitSet lit = position->sources[index][side].lights;
            FOR_EACH_BIT (line, cut)
                lit &= cuts->lines[line].source == index ? ~cuts->lines[line].lost : lit;
            online |= lit;
        }
        online = with_contacts(position->rules, army, online);
        sources = online & army->radiating & ~relays_done;
        relays_done |= (UnitSet)sources;
    }
    return army->online & ~online;
}

static void grade_cuts(const Position *position, Side side, LineCuts *cuts) {
    UnitSet insecure = cuts->exposed[CUT_GRADES - 1];
    int count = 0;
    for (int line = 0; line < cuts->line_count; line++)
        if (cuts->lines[line].lost & insecure)
            cuts->lines[count++] = cuts->lines[line];
    cuts->line_count = count;

    for (int line = 0; line < count && cuts->exposed[0] != insecure; line++)
        cuts->exposed[0] |=
            count == 1 ? insecure : lost_by_cutting(position, side, cuts, bit(line));
    cuts->exposed[1] = count <= 2 ? insecure : cuts->exposed[0];
    for (int line = 1; line < int_min(count, MOST_LINES_PAIRED); line++)
        for (int other = 0; other < line && cuts->exposed[1] != insecure; other++)
            cuts->exposed[1] |= lost_by_cutting(position, side, cuts, bit(line) | bit(other));
}

void line_cuts_find(const Position *position, Side side, UnitSet cutters, LineCuts *cuts) {
    const Army *army = &position->armies[side];
    cuts->secure = rules_have(position->rules, RULE_NETWORKS) ? 0 : army->online;
    cuts->line_count = 0;
    for (int index = 0; index < army->arsenal_count && cuts->secure != army->online; index++)
        cuts->secure =
            with_contacts(position->rules, army,
                          cuts->secure | inspect_source(position, side, cutters,
                                                        army->relay_count + index, cuts));

    UnitSet relays = army->radiating;
    while (relays & cuts->secure && cuts->secure != army->online) {
        int relay = bits_first(relays & cuts->secure);
        relays &= ~bit(relay);
        cuts->secure =
            with_contacts(position->rules, army,
                          cuts->secure | inspect_source(position, side, cutters, relay, cuts));
    }

    cuts->exposed[0] = cuts->exposed[1] = 0;
    cuts->exposed[CUT_GRADES - 1] = army->online & ~cuts->secure;
    if (cuts->secure == army->online) {
        cuts->line_count = 0;
        return;
    }
    FOR_EACH_BIT (relay, relays)
        inspect_source(position, side, cutters, relay, cuts);
    grade_cuts(position, side, cuts);
}
