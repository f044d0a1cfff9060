/* The queries about networks and combat. Squares are always listed row by row. */
#include "protocol/commands/handlers.h"

#include "src/notation/notation.h"

/* With `values`, each square is followed by its own. */
static void write_squares(Text *text, const Bitboard *squares, const uint8_t values[SQUARES]) {
    const char *separator = "";
    for (int square = 0; square < SQUARES; square++) {
        if (!bitboard_has(squares, (Square)square))
            continue;
        text_printf(text, "%s%s", separator, notation_square((Square)square).text);
        if (values)
            text_printf(text, ":%d", values[square]);
        separator = ",";
    }
    if (!*separator)
        text_append(text, "none");
}

static void write_list_line(Text *text, const char *name, const Bitboard *squares) {
    text_printf(text, "%s ", name);
    write_squares(text, squares, NULL);
    text_append_char(text, '\n');
}

static UnitSet offline_units(const Army *army) {
    return army->alive & ~army->online;
}

bool handle_network(Request *request) {
    const Army *armies = session_position(request->session)->armies;
    text_printf(&request->reply,
                "network north_online=%d north_offline=%d south_online=%d south_offline=%d\n",
                bits_count(armies[NORTH].online), bits_count(offline_units(&armies[NORTH])),
                bits_count(armies[SOUTH].online), bits_count(offline_units(&armies[SOUTH])));
    return true;
}

bool handle_offline(Request *request) {
    Bitboard squares = {0};
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &session_position(request->session)->armies[side];
        FOR_EACH_BIT (unit, offline_units(army))
            bitboard_add(&squares, army_square(army, unit));
    }
    write_list_line(&request->reply, "offline", &squares);
    return true;
}

bool handle_lines(Request *request) {
    Session *session = request->session;
    Bitboard lit = {0};
    session_kernel(session)->lit_squares(session_position(session), request->command->side.value,
                                         &lit);
    write_list_line(&request->reply, "lines", &lit);
    return true;
}

static void write_shares(Text *text, const Army *army, const uint8_t shares[MAX_UNITS]) {
    Bitboard squares = {0};
    uint8_t values[SQUARES] = {0};
    FOR_EACH_BIT (unit, army->alive) {
        if (!shares[unit])
            continue;
        bitboard_add(&squares, army_square(army, unit));
        values[army_square(army, unit)] = shares[unit];
    }
    write_squares(text, &squares, values);
}

static const char *outcome_name(int margin) {
    if (margin >= CAPTURE_MARGIN)
        return "capture";
    return margin == RETREAT_MARGIN ? "retreat" : "fail";
}

bool handle_combat(Request *request) {
    Session *session = request->session;
    const Command *command = request->command;
    const Position *position = session_position(session);
    Token target = notation_square(command->square);
    if (!bitboard_has(&position->units, command->square))
        return error_set(&request->error, "Invalid value: %s (no unit stands there)", target.text);
    Combat combat;
    session_kernel(session)->assess_combat(position, command->square, &combat);
    Text *text = &request->reply;
    text_printf(text, "combat target=%s attack=%d defense=%d outcome=%s attackers=", target.text,
                combat.attack, combat.defense, outcome_name(combat.attack - combat.defense));
    write_shares(text, &position->armies[side_other(combat.defender)], combat.attack_share);
    text_append(text, " defenders=");
    write_shares(text, &position->armies[combat.defender], combat.defense_share);
    text_printf(text, " terrain=%d\n", combat.terrain);
    return true;
}
