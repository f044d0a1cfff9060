#include "tools/play/commands.h"

#include "src/base/pattern.h"
#include "src/notation/notation.h"
#include "tools/play/file_commands.h"
#include "tools/play/game/new_game.h"
#include "tools/play/game/session.h"
#include "tools/play/game/undo.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/help.h"
#include "tools/play/view/status.h"
#include "tools/play/view/turn_summary.h"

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

static bool place_units(PlaySession *session, Span arguments) {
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

static bool remove_unit(PlaySession *session, Span arguments) {
    Square square = NO_SQUARE;
    Error error;
    bool done =
        read_square(arguments, &square, &error) && editor_remove(session->editor, square, &error);
    return report(session, done, &error);
}

static bool fill_army(PlaySession *session) {
    new_game_fill_army(session);
    play_note_change(session);
    play_say(session, "Change what you like, or type auto for another; start begins the game.");
    return true;
}

static bool clear_army(PlaySession *session) {
    editor_clear(session->editor);
    play_note_change(session);
    return true;
}

static bool start_game(PlaySession *session) {
    if (!editor_is_complete(session->editor))
        return play_say(session, "Some units are still to be placed; auto places them for you.");
    new_game_commit_army(session);
    play_say(session, session->editor ? "North's army is now hidden. South, place yours."
                                      : "Both armies are now in view, and North moves first.");
    return true;
}

static bool choose_side(PlaySession *session, Span arguments) {
    Error error;
    if (arguments.length && !play_options_read_side(arguments, &session->people, &error))
        return play_say(session, "Not changed: %s.", error.message);
    play_cancel_search(session);
    play_introduce(session);
    session->autosave.changed |= session->autosave.kept.id[0];
    session->revision++;
    return true;
}

static bool undo_or_redo(PlaySession *session, Span arguments, int direction) {
    static Pattern form = {.source = "(?i)^(?:(all)|(\\d+)(?:\\s*turns?)?)$"};
    const char *verb = direction < 0 ? "undo" : "redo";
    int64_t turns = arguments.length ? ALL_TURNS : ONE_STEP;
    Match match;
    if (arguments.length &&
        (!pattern_match(&form, arguments, &match) ||
         (match.groups[2].start && !number_parse(match.groups[2], 1, INT32_MAX / 2, &turns))))
        return play_say(session, "After %s comes a number of turns, or all.", verb);
    DeploymentEditor *editor = session->editor;
    if (!editor)
        return (direction < 0 ? undo_turns : redo_turns)(session, (int)turns);
    int available = direction < 0 ? editor->current : editor->newest - editor->current;
    int steps = turns == ALL_TURNS ? available : int_max((int)turns, 1);
    if (!available || !editor_step(editor, direction * steps))
        return play_say(session, "There is %s to %s.", available ? "not that much" : "nothing",
                        verb);
    play_note_change(session);
    return true;
}

static bool undo(PlaySession *session, Span arguments) {
    return undo_or_redo(session, arguments, -1);
}

static bool redo(PlaySession *session, Span arguments) {
    return undo_or_redo(session, arguments, 1);
}

static bool hint(PlaySession *session) {
    if (session->editor)
        return play_say(session, "Put the relays on your lines and the rest around them, or type "
                                 "auto.");
    if (!play_in_progress(session))
        return play_say(session, "The game is over.");
    if (session->engine.search.running || (!play_awaits_person(session) && !session->paused))
        return play_say(session, "The engine is busy; stop interrupts it.");
    session->wants_hint = true;
    session->failures = 0;
    return true;
}

static bool stop(PlaySession *session) {
    if (session->people == PEOPLE_NONE && !session->wants_hint) {
        play_cancel_search(session);
        session->paused = true;
    } else if (!session->engine.search.running) {
        return play_say(session, "The engine is not thinking.");
    }
    uci_stop(&session->engine);
    return true;
}

static bool go(PlaySession *session) {
    if (!play_in_progress(session) || play_awaits_person(session))
        return play_say(session, "It is not the engine's turn.");
    session->paused = false;
    session->failures = 0;
    return true;
}

static bool surrender(PlaySession *session) {
    if (session->people == PEOPLE_NONE)
        return play_say(session, "You are only watching; quit leaves.");
    if (!session->editor && !play_in_progress(session))
        return play_say(session, "The game is over.");
    if (!play_confirm(session, "Surrender this game?", "surrender", span_of("")))
        return true;
    Side side = session->editor ? session->editor->side : play_position(session)->turn.side;
    if (!play_is_person(session, side))
        side = side_other(side);
    /* A game needs its armies, even to be given up. */
    while (session->editor) {
        if (!editor_is_complete(session->editor))
            new_game_fill_army(session);
        new_game_commit_army(session);
    }
    Action step = action_plain(side == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS);
    play_actions(session, &step, 1);
    return true;
}

static bool level(PlaySession *session, Span arguments) {
    int64_t value = session->level;
    if (arguments.length && !number_parse(arguments, 0, STRONGEST_LEVEL, &value))
        return play_say(session, "A level is a number from 0 to %d.", STRONGEST_LEVEL);
    session->level = (int)value;
    session->autosave.changed |= session->autosave.kept.id[0];
    play_say(session, "The engine plays at level %d of %d.", session->level, STRONGEST_LEVEL);
    return true;
}

static bool board(PlaySession *session) {
    session->revision++;
    return true;
}

static bool flip(PlaySession *session) {
    session->flipped = !session->flipped;
    return board(session);
}

static bool play(PlaySession *session, Span line) {
    SCOPED(Actions) actions = {0};
    Error error;
    bool legal = input_read_actions(session, line, &actions, &error);
    if (legal)
        play_actions(session, actions.items, actions.count);
    return legal || play_say(session, "%s Nothing was played.", error.message);
}

static bool look(PlaySession *session, Span arguments) {
    Error error;
    return caption_typed(&session->page, session, arguments, &error) ||
           play_say(session, "%s", error.message);
}

typedef enum { ANY_TIME, PLACING, PLAYING } Stage;

static const struct {
    const char *names;
    Stage stage;
    bool (*plain)(PlaySession *session); /* for a command that takes no arguments */
    bool (*handler)(PlaySession *session, Span arguments);
} COMMANDS[] = {
    {"undo u", ANY_TIME, .handler = undo},
    {"redo r", ANY_TIME, .handler = redo},
    {"hint h", ANY_TIME, .plain = hint},
    {"look l preview", ANY_TIME, .handler = look},
    {"moves", PLAYING, .plain = help_moves},
    {"history", PLAYING, .plain = summary_of_game},
    {"board b", ANY_TIME, .plain = board},
    {"help ?", ANY_TIME, .plain = help_commands},
    {"rules", ANY_TIME, .plain = help_rules},
    {"save", PLAYING, .handler = file_command_save},
    {"overwrite", PLAYING, .handler = file_command_overwrite},
    {"load", ANY_TIME, .handler = file_command_load},
    {"resume", ANY_TIME, .handler = file_command_resume},
    {"games", ANY_TIME, .plain = file_command_games},
    {"new", ANY_TIME, .handler = file_command_new},
    {"side", PLAYING, .handler = choose_side},
    {"flip", ANY_TIME, .plain = flip},
    {"threats", PLAYING, .plain = warnings_list},
    {"level", ANY_TIME, .handler = level},
    {"stop", PLAYING, .plain = stop},
    {"go", PLAYING, .plain = go},
    {"surrender resign", ANY_TIME, .plain = surrender},
    {"quit q exit", ANY_TIME, .plain = file_command_quit},
    {"place", PLACING, .handler = place_units},
    {"remove", PLACING, .handler = remove_unit},
    {"auto", PLACING, .plain = fill_army},
    {"clear", PLACING, .plain = clear_army},
    {"start done", PLACING, .plain = start_game},
};

static int find_command(Span word) {
    for (int index = 0; index < (int)(sizeof COMMANDS / sizeof *COMMANDS); index++)
        if (span_find(word, COMMANDS[index].names) >= 0)
            return index;
    return -1;
}

bool commands_run_line(PlaySession *session, const char *line) {
    Span whole = span_trim(span_of(line));
    Span rest = whole;
    Span word;
    if (!span_next_word(&rest, " \t", &word))
        return true;
    rest = span_trim(rest);
    int index = find_command(word);
    if (index < 0 && notation_read_square(whole, &(Square){0}, &(Error){0}))
        return look(session, whole);
    if (index < 0 && typed_starts_action(whole))
        return play(session, whole);
    if (index < 0)
        return play_say(session, "No command is called \"%s\"; help lists them.",
                        quote_span(word).text);
    if (COMMANDS[index].stage == PLACING && !session->editor)
        return play_say(session, "That is for placing an army, after new free.");
    if (COMMANDS[index].stage == PLAYING && session->editor)
        return play_say(session, "The game has not begun: place your army, then type start.");
    if (COMMANDS[index].handler)
        return COMMANDS[index].handler(session, rest);
    if (rest.length)
        return play_say(session, "Nothing goes after %s.", quote_span(word).text);
    return COMMANDS[index].plain(session);
}

void commands_answer(PlaySession *session, bool yes) {
    text_clear(&session->question);
    if (yes) {
        text_clear(&session->notice);
        commands_run_line(session, text_string(&session->pending));
    }
    text_clear(&session->pending);
}
