#include "tools/play/deployment_commands.h"

#include "src/base/pattern.h"
#include "src/notation/notation.h"
#include "tools/play/game/new_game.h"

static bool find_kind(Span name, UnitKind *kind) {
    for (*kind = INFANTRY; *kind <= SWIFT_RELAY; ++*kind) {
        const UnitType *type = unit_type(*kind);
        if (span_is(name, (char[]){type->letter, 0}) || span_is(name, type->name) ||
            span_is(name, unit_words(*kind)))
            return true;
    }
    return false;
}

static bool report(PlaySession *session, bool done, const Error *error) {
    if (!done)
        return play_say(session, "%s", error->message);
    play_note_change(session);
    return true;
}

static bool read_square(Span word, Square *square, Error *error) {
    return notation_read_square(word, square, error) ||
           error_set(error, "No square is called \"%s\": they run from 1A to 25T.",
                     quote_span(word).text);
}

bool deployment_command_place(PlaySession *session, Span arguments) {
    static Pattern form = {.source = "^(\\D+?)\\s*(\\d.*)$"};
    Match match;
    UnitKind kind = INFANTRY;
    if (!pattern_match(&form, arguments, &match) || !find_kind(match.groups[1], &kind))
        return play_say(session,
                        "Name a unit (I, C, K, W, R or X) and its squares: place I 5F 6F.");
    Square squares[MAX_UNITS];
    int count = 0;
    Error error;
    for (Span word; count < MAX_UNITS && span_next_word(&match.groups[2], " \t,", &word);)
        if (!read_square(word, &squares[count++], &error))
            return report(session, false, &error);
    return report(session, editor_place(session->editor, kind, squares, count, &error), &error);
}

bool deployment_command_remove(PlaySession *session, Span arguments) {
    Square square = NO_SQUARE;
    Error error;
    bool done =
        read_square(arguments, &square, &error) && editor_remove(session->editor, square, &error);
    return report(session, done, &error);
}

bool deployment_command_auto(PlaySession *session) {
    new_game_fill_army(session);
    play_note_change(session);
    play_say(session, "Change what you like, or type auto for another; start begins the game.");
    return true;
}

bool deployment_command_clear(PlaySession *session) {
    editor_clear(session->editor);
    play_note_change(session);
    return true;
}

bool deployment_command_start(PlaySession *session) {
    if (!editor_is_complete(session->editor))
        return play_say(session, "Some units are still to be placed; auto places them for you.");
    new_game_commit_army(session);
    play_say(session, session->editor ? "North's army is now hidden. South, place yours."
                                      : "Both armies are now in view, and North moves first.");
    return true;
}
