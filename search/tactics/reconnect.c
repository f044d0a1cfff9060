#include "search/tactics/reconnect.h"

#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/simd/relation.h"

static int add_link(Link links[MAX_LINKS], int count, Link link) {
    int slot = int_min(count, MAX_LINKS - 1);
    count = slot + 1;
    for (; slot > 0 && links[slot - 1].reconnected < link.reconnected; slot--)
        links[slot] = links[slot - 1];
    links[slot] = link;
    return count;
}

/* Whether the unit's move has reconnected one that can move on, or would reconnect some
 * were it online. */
static bool prepares_link(const Army *before, const Position *after, int unit, UnitSet offline) {
    Side side = after->turn.side;
    const Army *army = &after->armies[side];
    return army->online & ~before->online & ~after->moved || army->touching[unit] & offline ||
           (bits_have(army->relays & ~army->radiating, unit) &&
            after->sources[unit][side].lights & ~army->online & ~bit(unit));
}

/* The offline units whose coming online may bring some of `offline` with them. */
static UnitSet worth_reaching(const Army *army, UnitSet offline) {
    UnitSet units = (offline | army->relays) & army->alive & ~army->online;
    for (UnitSet before = 0; units != before;) {
        before = units;
        units |= relation_image(army->touching, units) & ~army->online;
    }
    return units;
}

/* The unit's moves that might reach one of the `wanted`. A relay can link along its lines, but any
 * other unit has to touch. */
static inline Window linking_cells(const Position *position, int unit, UnitSet wanted) {
    const Army *army = &position->armies[position->turn.side];
    bool relay = bits_have(army->relays, unit);
    int row = army->row[unit];
    int column = army->column[unit];
    Window cells = 0;
    FOR_EACH_BIT (other, relay ? wanted : wanted & army_within(army, row, column, 3)) {
        Offsets offsets = window_offsets(army->row[other] - row, army->column[other] - column);
        cells |= lanes_to_bits(relay ? offsets_in_line(offsets) : offsets_within(offsets, 1));
    }
    return cells ? cells & movegen_destinations(position, position->turn.side, unit) : 0;
}

int reconnect_find(const Position *position, UnitSet offline, bool preparing, Link links[MAX_LINKS],
                   int *budget) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    UnitSet wanted = preparing ? army->alive & ~army->online : worth_reaching(army, offline);
    int count = 0;
    FOR_EACH_BIT (unit, movegen_ready(position)) {
        Window cells = linking_cells(position, unit, wanted & ~(bit(unit) & ~offline));
        if (!cells)
            continue;
        Lifted lifted;
        make_lift(position, unit, &lifted);
        FOR_EACH_BIT (cell, cells) {
            Square to = window_square(army_square(army, unit), cell);
            Position after;
            make_drop(&lifted, to, &after);
            --*budget;
            int reconnected = bits_count(after.armies[side].online & offline);
            if ((reconnected || (preparing && prepares_link(army, &after, unit, offline))) &&
                after.turn.side == side)
                count = add_link(links, count, (Link){unit, to, reconnected});
        }
    }
    return count;
}
