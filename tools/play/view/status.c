#include "tools/play/view/status.h"

#include "src/platform/clock.h"
#include "tools/play/game/phrases.h"

#include <inttypes.h>

static int count_squares(const Bitboard *squares) {
    int count = 0;
    FOR_EACH_SQUARE (square, squares)
        count++;
    return count;
}

static void write_editor(Text *text, const DeploymentEditor *editor) {
    text_printf(text, "%s places its army\n", side_title(editor->side));
    Bitboard offline = position_offline(&editor->view);
    if (count_squares(&offline))
        text_printf(text, "Beware: %d offline\n", count_squares(&offline));
    if (editor_is_complete(editor)) {
        text_append(text, "All placed: type start\n");
        return;
    }
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        text_printf(text, "%s%c %s: %d left\n", kind == editor->kind ? "> " : "  ",
                    unit_letter(editor->side, kind), unit_words(kind), editor_left(editor, kind));
}

static void write_turn(Text *text, const PlaySession *session) {
    const TurnState *turn = &play_position(session)->turn;
    const char *who = session->people == PEOPLE_BOTH        ? "to move"
                      : play_is_person(session, turn->side) ? "(you)"
                                                            : "(engine)";
    text_printf(text, "Turn %" PRId64 ": %s %s\n", turn->number, side_title(turn->side), who);
    if (turn->battle)
        text_printf(text, "Moves left: 0; %s\n", turn->attack_spent ? "no attack" : "may attack");
    else
        text_printf(text, "Moves left: %d of %d\n", MOVES_PER_TURN - turn->move_count,
                    MOVES_PER_TURN);
    if (turn->must_retreat != NO_SQUARE)
        text_printf(text, "%s must retreat first\n", notation_square(turn->must_retreat).text);
    if (session->paused && !play_awaits_person(session))
        text_append(text, "Paused: go continues\n");
}

void status_write(Text *text, const PlaySession *session) {
    if (session->editor) {
        write_editor(text, session->editor);
        return;
    }
    if (play_in_progress(session)) {
        write_turn(text, session);
    } else {
        phrase_outcome(text, game_outcome(session->game));
        text_append_char(text, '\n');
    }
    const Bitboard *units = play_position(session)->occupied;
    text_printf(text, "Units: North %d, South %d\n", count_squares(&units[NORTH]),
                count_squares(&units[SOUTH]));
}

void status_thinking(Text *text, const PlaySession *session) {
    const UciClient *engine = &session->engine;
    text_printf(text, "%s... %.1f s\n", session->wants_hint ? "Finding a hint" : "Thinking",
                (double)(clock_microseconds() - engine->search.started) / 1e6);
    if (engine->search.info.score_kind != SCORE_NONE) {
        text_printf(text, "Depth %d, ", engine->search.info.depth);
        phrase_score(text, &engine->search.info, play_position(session)->turn.side);
        text_append_char(text, '\n');
    }
}

void status_welcome(PlaySession *session) {
    if (session->editor)
        play_say(session,
                 "Place your army in your own half, or type auto. The other stays hidden.");
    else if (play_in_progress(session))
        play_say(
            session,
            "Take both enemy arsenals or destroy the army to win. New here? Type rules, or help.");
}

static void write_threat(Text *text, const Position *position, Side side,
                         const ReportedThreat *threat, Square subject) {
    text_printf(text, "DANGER: %s could ", side_title(side_other(side)));
    if (threat->target == THREATENS_WIN)
        text_append(text, "win");
    else if (threat->target == THREATENS_ARSENAL)
        text_printf(text, "take the arsenal on %s", notation_square(threat->square).text);
    else
        text_printf(text, "destroy %s",
                    threat->square == subject ? "it" : phrase_unit(position, threat->square).text);
    text_printf(text, ", by %s.\n", notation_turn(&threat->turn, ' ').text);
}

static Bitboard threatened_units(const ThreatList *threats) {
    Bitboard units = {0};
    for (int index = 0; index < threats->count; index++)
        if (threats->items[index].target == THREATENS_UNIT)
            bitboard_add(&units, threats->items[index].square);
    return units;
}

void warnings_write_summary(Text *text, PlaySession *session) {
    const Position *position = play_position(session);
    Side side = position->turn.side;
    ThreatList threats;
    if (!play_awaits_person(session) || !play_find_threats(session, position, side, &threats) ||
        !threats.count)
        return;
    if (threats.items[0].target == THREATENS_WIN)
        text_printf(text, "%s threatens to WIN\n", side_title(side_other(side)));
    for (int index = 0; index < threats.count; index++)
        if (threats.items[index].target == THREATENS_ARSENAL)
            text_printf(text, "Arsenal %s is in danger\n",
                        notation_square(threats.items[index].square).text);
    phrase_units(text, "In danger:", position, side, threatened_units(&threats));
}

void warnings_write(Text *text, PlaySession *session, const Position *position, Side side,
                    Square subject) {
    ThreatList threats;
    if (!play_find_threats(session, position, side, &threats))
        return;
    Bitboard others = threatened_units(&threats);
    bool safe = subject != NO_SQUARE || !threats.count;
    for (const ReportedThreat *threat = threats.items; threat < threats.items + threats.count;
         threat++) {
        if (threat->target == THREATENS_UNIT && threat->square != subject)
            continue;
        write_threat(text, position, side, threat, subject);
        safe = false;
        /* Nothing else matters then. */
        if (threat->target == THREATENS_WIN)
            return;
    }
    /* The engine may miss a capture, so it only looks safe. */
    if (safe)
        text_printf(text, "%s safe next turn.\n", subject == NO_SQUARE ? "All look" : "It looks");
    if (subject != NO_SQUARE && bitboard_has(&others, subject))
        bitboard_flip(&others, subject);
    phrase_units(text, "Could be destroyed:", position, side, others);
}

bool warnings_list(PlaySession *session) {
    const Position *position = play_position(session);
    Side side = position->turn.side;
    ThreatList threats;
    if (!play_in_progress(session))
        return play_say(session, "The game is over.");
    if (!play_find_threats(session, position, side, &threats))
        return play_say(session, "The engine is busy, or cannot list threats.");
    if (!threats.count)
        play_say(session, "The engine sees no threat to %s.", side_title(side));
    for (int index = 0; index < threats.count; index++)
        write_threat(&session->page, position, side, &threats.items[index], NO_SQUARE);
    return true;
}
