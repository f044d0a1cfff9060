#include "search/tactics/reconnect.h"

#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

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

int reconnect_find(const Position *position, UnitSet offline, bool preparing, Link links[MAX_LINKS],
                   int *tried) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    UnitSet all_offline = army->alive & ~army->online;
    int count = 0;
    FOR_EACH_BIT (unit, movegen_ready(position)) {
        /* A relay can link from afar, but any other unit has to touch one that is offline. */
        bool relay = bits_have(army->relays, unit);
        if (!relay && !(army_within(army, army->row[unit], army->column[unit], 3) & all_offline))
            continue;
        FOR_EACH_BIT (cell, movegen_destinations(position, side, unit)) {
            Square to = window_square(army_square(army, unit), cell);
            if (!relay && !(army_within(army, square_row(to), square_column(to), 1) & all_offline))
                continue;
            Position after;
            position_copy(&after, position);
            make_move(&after, unit, to);
            ++*tried;
            int reconnected = bits_count(after.armies[side].online & offline);
            if ((reconnected || (preparing && prepares_link(army, &after, unit, offline))) &&
                after.turn.side == side)
                count = add_link(links, count, (Link){unit, to, reconnected});
        }
    }
    return count;
}
