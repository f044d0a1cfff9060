#include "tools/play/view/caption.h"

#include "tools/play/game/phrases.h"
#include "tools/play/game/session.h"
#include "tools/play/view/status.h"

/* Returns what goes before one more term. */
static const char *write_shares(Text *text, const Position *position, const CombatShares *shares) {
    for (int index = 0; index < shares->count; index++)
        text_printf(text, "%s%s:%d", index ? " + " : " = ",
                    phrase_unit(position, shares->units[index].square).text,
                    shares->units[index].value);
    return shares->count ? " + " : " = ";
}

static void write_sums(Text *text, const Position *position, Square target) {
    CombatReport combat = position_combat(position, target);
    text_printf(text, "Attack %d", combat.attack);
    write_shares(text, position, &combat.attackers);
    text_printf(text, "\nDefense %d", combat.defense);
    const char *joint = write_shares(text, position, &combat.defenders);
    if (combat.terrain)
        text_printf(text, "%s%s:%d", joint,
                    position_terrain(position, target) == TERRAIN_PASS ? "pass" : "fortress",
                    combat.terrain);
    text_append_char(text, '\n');
}

static const char *combat_verb(EffectKind result) {
    if (result == EFFECT_CAPTURE)
        return "falls";
    return result == EFFECT_RETREAT ? "retreats" : "holds";
}

static void write_if_attacked(Text *text, const Position *position, Square square) {
    text_printf(text, "If attacked now: %s\n",
                combat_verb(position_combat(position, square).result));
    write_sums(text, position, square);
}

static int margin(const CombatReport *combat) {
    return combat->attack - combat->defense;
}

/* The best of the attacks that the move strengthens. */
static void write_best_attack(Text *text, const Position *before, const Position *after) {
    Side enemy = side_other(before->turn.side);
    if (after->turn.side == enemy || after->turn.attack_spent)
        return;
    CombatReport best = {0};
    Square target = NO_SQUARE;
    FOR_EACH_SQUARE (square, &after->occupied[enemy]) {
        CombatReport was = position_combat(before, square);
        CombatReport now = position_combat(after, square);
        if (now.attack && margin(&now) > margin(&was) &&
            (target == NO_SQUARE || margin(&now) > margin(&best))) {
            best = now;
            target = square;
        }
    }
    if (target != NO_SQUARE)
        text_printf(text, "Then an attack on %s is %d to %d: it %s.\n",
                    phrase_unit(after, target).text, best.attack, best.defense,
                    combat_verb(best.result));
}

static void write_attack(Text *text, const Position *position, ActionEffect effect) {
    text_append(text, "Attack ");
    phrase_occupant(text, position, effect.action.to);
    if (effect.kind == EFFECT_FAIL)
        text_append(text, ": this FAILS, and ends the turn.\n");
    else if (effect.kind == EFFECT_CAPTURE)
        text_append(text, ": it is destroyed.\n");
    else
        text_append(text, effect.removed == NO_SQUARE ? ": it must retreat.\n"
                                                      : ": it cannot retreat, and is destroyed.\n");
    write_sums(text, position, effect.action.to);
}

void caption_action(Text *text, PlaySession *session, Action action) {
    const Position *before = play_position(session);
    Side side = before->turn.side;
    Position after = *before;
    position_play(&after, action);
    ActionEffect effect = position_effect(before, action);
    UnitInfo unit;
    if (action.kind == ACTION_MOVE && position_unit_at(before, action.from, &unit)) {
        text_printf(text, "Move %s %s to %s\n", unit_words(unit.kind),
                    notation_square(action.from).text, notation_square(action.to).text);
        if (effect.kind == EFFECT_ARSENAL)
            text_printf(text, "Destroys the arsenal%s.\n",
                        after.turn.side == side ? "" : ", and ends the turn");
    } else if (action.kind == ACTION_ATTACK) {
        write_attack(text, before, effect);
    } else {
        text_append(text, "End the turn.\n");
        phrase_units(text, "Gives up a good attack on", before, side_other(side),
                     play_targets(before));
    }
    if (outcome_is_over(after.outcome)) {
        phrase_outcome(text, after.outcome);
        text_append_char(text, '\n');
        return;
    }
    for (Side owner = NORTH; owner <= SOUTH; owner++) {
        phrase_units(text, "Cuts off", &after, owner, effect.went_offline);
        phrase_units(text, "Reconnects", &after, owner, effect.came_online);
    }
    warnings_write(text, session, &after, side, action.kind == ACTION_MOVE ? action.to : NO_SQUARE);
    if (action.kind == ACTION_MOVE) {
        write_if_attacked(text, &after, action.to);
        write_best_attack(text, before, &after);
    }
}

static void write_ground(Text *text, const Position *position, Square square) {
    static const char *const grounds[] = {[TERRAIN_PLAIN] = "open ground",
                                          [TERRAIN_MOUNTAIN] = "a mountain",
                                          [TERRAIN_PASS] = "a pass, +2 defense",
                                          [TERRAIN_FORTRESS] = "a fortress, +4 defense",
                                          [TERRAIN_NORTH_ARSENAL] = "North's arsenal",
                                          [TERRAIN_SOUTH_ARSENAL] = "South's arsenal"};
    text_printf(text, "%s: %s", notation_square(square).text,
                grounds[position_terrain(position, square)]);
    for (Side side = NORTH; side <= SOUTH; side++) {
        Bitboard lit = position_lit_squares(position, side);
        if (bitboard_has(&lit, square))
            text_printf(text, ", on %s's lines", side_title(side));
    }
    text_append(text, ".\n");
}

void caption_square(Text *text, PlaySession *session, Square square) {
    const Position *position = play_position(session);
    UnitInfo unit;
    if (!position_unit_at(position, square, &unit)) {
        write_ground(text, position, square);
        return;
    }
    const UnitType *type = unit_type(unit.kind);
    phrase_occupant(text, position, square);
    text_printf(text, "\n(attack %d, defense %d, speed %d, range %d)\n", type->attack,
                type->defense, type->speed, rules_range(position->rules, unit.kind));
    if (position_terrain(position, square) != TERRAIN_PLAIN)
        write_ground(text, position, square);
    if (!unit.online)
        text_append(text, unit_is_relay(unit.kind) ? "OFFLINE: it can move, but sends no lines.\n"
                                                   : "OFFLINE: it cannot move or fight.\n");
    if (!play_in_progress(session))
        return;
    if (unit.moved)
        text_append(text, "It has moved this turn.\n");
    if (unit.side == position->turn.side)
        warnings_write(text, session, position, unit.side, square);
    write_if_attacked(text, position, square);
}

static void write_destinations(Text *text, const PlaySession *session, Square square) {
    if (!play_awaits_person(session))
        return;
    ActionList list;
    position_legal_actions(play_position(session), &list);
    bool any = false;
    for (const Action *action = list.actions; action < list.actions + list.count; action++) {
        if (action->from != square)
            continue;
        text_printf(text, "%s%s", any ? " " : "It can go to ", notation_square(action->to).text);
        any = true;
    }
    text_append(text, any ? ".\n" : "");
}

bool caption_typed(Text *text, PlaySession *session, Span typed, Error *error) {
    Square square = NO_SQUARE;
    if (notation_read_square(span_trim(typed), &square, error)) {
        caption_square(text, session, square);
        write_destinations(text, session, square);
        return true;
    }
    SCOPED(Actions) actions = {0};
    bool known = input_read_actions(session, typed, &actions, error) &&
                 (actions.count == 1 || error_set(error, "Look at one action at a time."));
    if (known)
        caption_action(text, session, actions.items[0]);
    return known;
}
