#include "tests/reference/board.h"

enum { LONGEST_RANGE = 3, LONGEST_COLUMN = 4, CHARGING = 7, CHARGING_OFFLINE = 3 };

static int cover_at(const Reference *game, Square square) {
    switch (cell_at(game, square).terrain) {
    case TERRAIN_PASS:
        return 2;
    case TERRAIN_FORTRESS:
        return 4;
    default:
        return 0;
    }
}

static int defense_of(const Reference *game, Square square) {
    UnitKind kind = cell_at(game, square).kind;
    bool digs_in = is_on(game, RULE_TERRAIN_PER_UNIT) &&
                   (kind == INFANTRY || kind == CANNON || kind == SWIFT_CANNON);
    return FIGURES[kind].defense + (digs_in ? cover_at(game, square) : 0);
}

static int attack_of(const Reference *game, Square square) {
    return square == game->setup.turn.retreated ? 0 : FIGURES[cell_at(game, square).kind].attack;
}

static bool stops_fire(const Reference *game, Side side, Square square) {
    return (is_mountain(game, square) && is_on(game, RULE_MOUNTAINS_BLOCK_FIRE)) ||
           (has_unit(game, opponent(side), square) && is_on(game, RULE_ENEMIES_BLOCK_FIRE));
}

/* Notes the share of each unit of `side` that reaches the target along one line. */
static void share_fire(const Reference *game, Square target, Heading heading, Side side,
                       uint8_t *shares) {
    Square square = target;
    for (int distance = 1; distance <= LONGEST_RANGE; distance++) {
        square = step(square, heading);
        if (square == NO_SQUARE || stops_fire(game, side, square))
            return;
        if (!has_online_unit(game, side, square) ||
            distance > FIGURES[cell_at(game, square).kind].range)
            continue;
        if (!has_unit(game, side, target))
            shares[square] = (uint8_t)attack_of(game, square);
        else if (!has_relay(game, side, square) || is_on(game, RULE_RELAYS_SUPPORT))
            shares[square] = (uint8_t)defense_of(game, square);
    }
}

static bool can_charge(const Reference *game, Side side, Square square) {
    Cell cell = cell_at(game, square);
    if (!has_unit(game, side, square) || cell.kind != CAVALRY ||
        square == game->setup.turn.retreated)
        return false;
    return is_on(game, RULE_ANY_CAVALRY_CHARGES) ||
           (cell.terrain != TERRAIN_FORTRESS && has_online_unit(game, side, square));
}

/* A rider's charge takes the place of its fire. */
static void share_charge(const Reference *game, Square target, Heading heading, Side side,
                         uint8_t *shares) {
    Square square = target;
    for (int length = 1; length <= LONGEST_COLUMN; length++) {
        square = step(square, heading);
        if (square == NO_SQUARE || !can_charge(game, side, square))
            return;
        shares[square] = has_online_unit(game, side, square) ? CHARGING : CHARGING_OFFLINE;
    }
}

static int sum_line(const Reference *game, Square target, Heading heading, Side side,
                    const uint8_t *shares) {
    int sum = 0;
    Square square = step(target, heading);
    for (int distance = 1; distance <= LONGEST_COLUMN && square != NO_SQUARE; distance++) {
        if (has_unit(game, side, square))
            sum += shares[square];
        square = step(square, heading);
    }
    return sum;
}

void reference_combat(const Reference *game, Square target, ReferenceCombat *combat) {
    Side defender = cell_at(game, target).side;
    Side attacker = opponent(defender);
    *combat = (ReferenceCombat){0};
    if (!is_on(game, RULE_TERRAIN_PER_UNIT))
        combat->terrain = cover_at(game, target);
    if (has_active_unit(game, defender, target))
        combat->shares[target] = (uint8_t)defense_of(game, target);
    combat->defense = combat->terrain + combat->shares[target];
    for (int index = 0; index < HEADINGS; index++) {
        Heading heading = COMPASS[index];
        share_fire(game, target, heading, defender, combat->shares);
        share_fire(game, target, heading, attacker, combat->shares);
        if (!cover_at(game, target))
            share_charge(game, target, heading, attacker, combat->shares);
        combat->defense += sum_line(game, target, heading, defender, combat->shares);
        combat->attack += sum_line(game, target, heading, attacker, combat->shares);
    }
}
