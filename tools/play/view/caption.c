#include "tools/play/view/caption.h"

#include "src/game/army.h"
#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/game/network.h"
#include "tools/play/game/entry.h"
#include "tools/play/view/words.h"

static void write_shares(Text *text, const Position *position, Side side, const uint8_t *shares,
                         const char **joint) {
    FOR_EACH_BIT (unit, position->armies[side].alive) {
        if (!shares[unit])
            continue;
        text_printf(text, "%s%s:%d", *joint, words_unit(position, side, unit).text, shares[unit]);
        *joint = " + ";
    }
}

static void write_sums(Text *text, const Position *position, Square target, const Combat *combat) {
    const char *joint = " = ";
    text_printf(text, "Attack %d", combat->attack);
    write_shares(text, position, side_other(combat->defender), combat->attack_share, &joint);
    joint = " = ";
    text_printf(text, "\nDefense %d", combat->defense);
    write_shares(text, position, combat->defender, combat->defense_share, &joint);
    if (combat->terrain)
        text_printf(text, "%s%s:%d", joint,
                    position->map->terrain[target] == TERRAIN_PASS ? "pass" : "fortress",
                    combat->terrain);
    text_append_char(text, '\n');
}

static const char *fate(const Combat *combat) {
    int margin = combat->attack - combat->defense;
    if (margin >= CAPTURE_MARGIN)
        return "falls";
    return margin == RETREAT_MARGIN ? "retreats" : "holds";
}

static void write_exposure(Text *text, const Position *position, Square square) {
    Combat combat;
    combat_assess(position, square, &combat);
    text_printf(text, "If attacked now: %s\n", fate(&combat));
    write_sums(text, position, square, &combat);
}

static void write_units(Text *text, const char *verb, const Position *position, Side side,
                        UnitSet units) {
    if (!units)
        return;
    text_printf(text, "%s %s's", verb, side_title(side));
    FOR_EACH_BIT (unit, units)
        text_printf(text, " %s", words_unit(position, side, unit).text);
    text_append(text, ".\n");
}

static void write_network_changes(Text *text, const Position *before, const Position *after) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *was = &before->armies[side];
        const Army *now = &after->armies[side];
        write_units(text, "Cuts off", after, side, was->online & ~now->online & now->alive);
        write_units(text, "Reconnects", after, side, now->online & ~was->online);
    }
}

/* What the enemy of `side` could destroy if the turn ended here. `subject` may be NO_SQUARE. */
static void write_dangers(Text *text, Table *table, const Position *now, Side side,
                          Square subject) {
    Position position = *now;
    /* A retreat that is still owed keeps the turn from ending. */
    if (position.turn.side == side && position.turn.must_retreat != NO_SQUARE)
        return;
    if (position.turn.side == side)
        make_action(&position, action_plain(ACTION_PASS));
    Captures captures;
    if (outcome_is_over(position.outcome) ||
        !engine_find_captures(&table->engine, &position, &captures))
        return;
    const char *enemy = side_title(side_other(side));
    UnitSet others = 0;
    bool endangered = false;
    for (const Turn *turn = captures.turns; turn < captures.turns + captures.count; turn++) {
        Square target = turn->actions[turn->count - 1].to;
        if (target != subject) {
            others |= army_at(&position.armies[side], target);
            continue;
        }
        endangered = true;
        text_printf(text, "DANGER: %s could destroy it, by ", enemy);
        notation_write_actions(text, turn->actions, (size_t)turn->count, ' ');
        text_append(text, ".\n");
    }
    /* The engine's solver may miss a capture, so it only looks safe. */
    if (subject == NO_SQUARE ? !others : !endangered)
        text_printf(text, "%s safe next turn.\n", subject == NO_SQUARE ? "All look" : "It looks");
    write_units(text, "Could be destroyed:", &position, side, others);
}

/* The best of the attacks that the move strengthens. */
static void write_opening(Text *text, const Position *before, const Position *after) {
    Side enemy = side_other(before->turn.side);
    if (after->turn.side == enemy || after->turn.attack_spent)
        return;
    Combat best = {0};
    int target = NO_UNIT;
    FOR_EACH_BIT (unit, after->armies[enemy].alive) {
        Combat combat;
        combat_assess(after, army_square(&after->armies[enemy], unit), &combat);
        int margin = combat.attack - combat.defense;
        if (combat.attack && margin > combat_margin(before, enemy, unit) &&
            (target == NO_UNIT || margin > best.attack - best.defense)) {
            best = combat;
            target = unit;
        }
    }
    if (target != NO_UNIT)
        text_printf(text, "Then an attack on %s is %d to %d: it %s.\n",
                    words_unit(after, enemy, target).text, best.attack, best.defense, fate(&best));
}

static void write_attack(Text *text, const Position *before, const Position *after, Square target) {
    Combat combat;
    combat_assess(before, target, &combat);
    text_append(text, "Attack ");
    words_occupant(text, before, target);
    if (after->turn.must_retreat == target)
        text_append(text, ": it must retreat.\n");
    else if (bitboard_has(&after->units, target))
        text_append(text, ": this FAILS, and ends the turn.\n");
    else if (combat.attack - combat.defense >= CAPTURE_MARGIN)
        text_append(text, ": it is destroyed.\n");
    else
        text_append(text, ": it cannot retreat, and is destroyed.\n");
    write_sums(text, before, target, &combat);
}

void caption_action(Text *text, Table *table, Action action) {
    const Position *before = table_position(table);
    Side side = before->turn.side;
    Position after = *before;
    make_action(&after, action);
    if (action.kind == ACTION_MOVE) {
        const Army *army = &before->armies[side];
        text_printf(text, "Move %s %s to %s\n",
                    words_kind(army->kind[army_unit_at(army, action.from)]),
                    notation_square(action.from).text, notation_square(action.to).text);
        if (after.armies[side_other(side)].arsenal_count <
            before->armies[side_other(side)].arsenal_count)
            text_printf(text, "Destroys the arsenal%s.\n",
                        after.turn.side == side ? "" : ", and ends the turn");
    } else if (action.kind == ACTION_ATTACK) {
        write_attack(text, before, &after, action.to);
    } else {
        text_append(text, "End the turn.\n");
        if (!before->turn.attack_spent)
            write_units(text, "Gives up a good attack on", before, side_other(side),
                        combat_targets(before, side_other(side)));
    }
    if (outcome_is_over(after.outcome)) {
        words_outcome(text, after.outcome);
        text_append_char(text, '\n');
        return;
    }
    write_network_changes(text, before, &after);
    write_dangers(text, table, &after, side, action.kind == ACTION_MOVE ? action.to : NO_SQUARE);
    if (action.kind == ACTION_MOVE) {
        write_exposure(text, &after, action.to);
        write_opening(text, before, &after);
    }
}

static void write_ground(Text *text, const Position *position, Square square) {
    static const char *const grounds[] = {[TERRAIN_PLAIN] = "open ground",
                                          [TERRAIN_MOUNTAIN] = "a mountain",
                                          [TERRAIN_PASS] = "a pass, +2 defense",
                                          [TERRAIN_FORTRESS] = "a fortress, +4 defense"};
    text_printf(text, "%s: ", notation_square(square).text);
    if (position_arsenal_at(position, NORTH, square) >= 0)
        text_append(text, "North's arsenal");
    else if (position_arsenal_at(position, SOUTH, square) >= 0)
        text_append(text, "South's arsenal");
    else
        text_append(text, grounds[position->map->terrain[square]]);
    for (Side side = NORTH; side <= SOUTH; side++) {
        Bitboard lit;
        network_lit_squares(position, side, &lit);
        if (bitboard_has(&lit, square))
            text_printf(text, ", on %s's lines", side_title(side));
    }
    text_append(text, ".\n");
}

void caption_square(Text *text, Table *table, Square square) {
    const Position *position = table_position(table);
    if (!bitboard_has(&position->units, square)) {
        write_ground(text, position, square);
        return;
    }
    Side side = position_holds(position, NORTH, square) ? NORTH : SOUTH;
    const Army *army = &position->armies[side];
    int unit = army_unit_at(army, square);
    const UnitType *type = unit_type(army->kind[unit]);
    words_occupant(text, position, square);
    text_printf(text, "\n(attack %d, defense %d, speed %d, range %d)\n", type->attack,
                type->defense, type->speed, rules_range(position->rules, army->kind[unit]));
    if (position->map->terrain[square] != TERRAIN_PLAIN ||
        position_arsenal_at(position, side, square) >= 0)
        write_ground(text, position, square);
    if (!bits_have(army->online, unit))
        text_append(text, bits_have(army->relays, unit)
                              ? "OFFLINE: it can move, but sends no lines.\n"
                              : "OFFLINE: it cannot move or fight.\n");
    if (!table_is_open(table))
        return;
    if (side == position->turn.side && bits_have(position->moved, unit))
        text_append(text, "It has moved this turn.\n");
    if (side == position->turn.side)
        write_dangers(text, table, position, side, square);
    write_exposure(text, position, square);
}

static void write_destinations(Text *text, const Table *table, Square square) {
    if (!table_awaits_person(table))
        return;
    ActionList list;
    movegen_list_actions(table_position(table), &list);
    bool any = false;
    for (const Action *action = list.actions; action < list.actions + list.count; action++) {
        if (action->from != square)
            continue;
        text_printf(text, "%s%s", any ? " " : "It can go to ", notation_square(action->to).text);
        any = true;
    }
    text_append(text, any ? ".\n" : "");
}

bool caption_typed(Text *text, Table *table, Span typed, Error *error) {
    Square square = NO_SQUARE;
    if (notation_read_square(span_trim(typed), &square, error)) {
        caption_square(text, table, square);
        write_destinations(text, table, square);
        return true;
    }
    Actions actions = {0};
    bool known = entry_read(table, typed, &actions, error) &&
                 (actions.count == 1 || error_set(error, "Look at one action at a time."));
    if (known)
        caption_action(text, table, actions.items[0]);
    actions_destroy(&actions);
    return known;
}
