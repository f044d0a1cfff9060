#include "tests/reference/board.h"

#include <string.h>

static void light(Reference *game, Side side, Square square, bool chain);

/* With `chain`, each relay that the lines reach for the first time radiates in turn. */
static void radiate(Reference *game, Side side, Square source, bool chain) {
    light(game, side, source, chain);
    for (int heading = 0; heading < HEADINGS; heading++) {
        Square square = step(source, COMPASS[heading]);
        while (square != NO_SQUARE && !is_mountain(game, square) &&
               !has_troop(game, opponent(side), square)) {
            light(game, side, square, chain);
            square = step(square, COMPASS[heading]);
        }
    }
}

static void light(Reference *game, Side side, Square square, bool chain) {
    ReferenceNetwork *network = &game->networks[side];
    bool comes_online = has_unit(game, side, square) && !network->online[square];
    network->lit[square] = true;
    network->online[square] |= comes_online;
    if (chain && comes_online && has_relay(game, side, square))
        radiate(game, side, square, chain);
}

static bool touches_online_unit(const Reference *game, Side side, Square square) {
    for (int heading = 0; heading < HEADINGS; heading++) {
        Square next = step(square, COMPASS[heading]);
        if (next != NO_SQUARE && has_online_unit(game, side, next))
            return true;
    }
    return false;
}

/* Brings online, all at once, the units that touch an online one. False if there were none. */
static bool spread_wave(Reference *game, Side side) {
    Square wave[MAX_UNITS];
    int count = 0;
    for (Square square = 0; square < (Square)SQUARES; square++)
        if (has_unit(game, side, square) && !has_online_unit(game, side, square) &&
            touches_online_unit(game, side, square) &&
            (is_on(game, RULE_RELAYS_TOUCH) || !has_relay(game, side, square)))
            wave[count++] = square;
    for (int index = 0; index < count; index++)
        game->networks[side].online[wave[index]] = true;
    for (int index = 0; index < count; index++)
        if (has_relay(game, side, wave[index]) && is_on(game, RULE_ADJACENT_RELAYS_RADIATE))
            radiate(game, side, wave[index], is_on(game, RULE_LATE_RELAYS_RADIATE));
    return count > 0;
}

static void trace_network(Reference *game, Side side) {
    if (!is_on(game, RULE_NETWORKS)) {
        for (Square square = 0; square < (Square)SQUARES; square++)
            game->networks[side].online[square] = has_unit(game, side, square);
        return;
    }
    for (Square square = 0; square < (Square)SQUARES; square++)
        if (has_arsenal(game, side, square))
            radiate(game, side, square, true);
    while (spread_wave(game, side))
        continue;
}

void reference_trace_networks(Reference *game) {
    memset(game->networks, 0, sizeof game->networks);
    trace_network(game, NORTH);
    trace_network(game, SOUTH);
}

bool reference_is_covered(const Reference *game, Side side, Square square) {
    return game->networks[side].lit[square] || has_online_unit(game, side, square) ||
           touches_online_unit(game, side, square);
}
