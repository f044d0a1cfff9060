#include "tools/play/view/warnings.h"

#include "tools/play/game/phrases.h"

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
    text_append(text, ", by ");
    notation_write_actions(text, threat->turn.actions, (size_t)threat->turn.count, ' ');
    text_append(text, ".\n");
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
