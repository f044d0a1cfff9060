#include "tools/play/commands.h"

#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/platform/folder.h"
#include "tools/play/deployment_commands.h"
#include "tools/play/game/action_input.h"
#include "tools/play/game/autosave.h"
#include "tools/play/game/new_game.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/game/undo.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/help.h"
#include "tools/play/view/turn_summary.h"
#include "tools/play/view/warnings.h"

/* Whether to go ahead now. If not, a yes runs the command again, with `pending` still set. */
static bool confirm(PlaySession *session, const char *question, const char *command,
                    Span arguments) {
    if (!session->interactive || session->pending.length)
        return true;
    text_append(&session->question, question);
    text_printf(&session->pending, "%s %.*s", command, (int)arguments.length, arguments.start);
    return false;
}

/* Saves the game before a command leaves it. If that fails, the player decides. */
static bool may_leave_game(PlaySession *session, const char *command, Span arguments) {
    return autosave_write(session) ||
           confirm(session, "The game could not be saved. Leave it anyway?", command, arguments);
}

/* As a shell would take it: without quotation marks, and with ~/ for the home folder. */
static Text read_path(const PlaySession *session, Span name) {
    if (!name.length)
        name = session->last_saved.length ? text_span(&session->last_saved) : span_of("game.kfen");
    if (name.length > 1 && strchr("\"'", name.start[0]) &&
        name.start[name.length - 1] == name.start[0])
        name = (Span){name.start + 1, name.length - 2};
    Text path = {0};
    char *home = folder_home();
    if (home && name.length > 1 && !strncmp(name.start, "~/", 2)) {
        text_append(&path, home);
        name = span_after(name, 1);
    }
    free(home);
    text_append_span(&path, name);
    return path;
}

static bool save_as(PlaySession *session, const char *path, Span arguments) {
    Quote name = quote_path(path);
    if (saved_game_has_several(path))
        return play_say(session, "Not saved: %s holds several games, which would be lost.",
                        name.text);
    Error error;
    error_set(&error, "%s exists. Replace it?", name.text);
    if (file_status(path).kind == FILE_REGULAR &&
        strcmp(path, text_string(&session->last_saved)) != 0 &&
        !confirm(session, error.message, "save", arguments))
        return true;
    if (!saved_game_write(session, path, &error))
        return play_say(session, "Not saved: %s", error.message);
    text_clear(&session->last_saved);
    text_append(&session->last_saved, path);
    play_say(session, "Saved as %s.", name.text);
    return true;
}

static bool save(PlaySession *session, Span arguments) {
    Text path = read_path(session, arguments);
    bool done = save_as(session, text_string(&path), arguments);
    text_destroy(&path);
    return done;
}

/* FILE, or FILE N if there is no file of that whole name. */
static Text read_source(const PlaySession *session, Span arguments, int64_t *number) {
    static Pattern numbered = {.source = "^(.*\\S)\\s+(\\d+)$"};
    Text path = read_path(session, arguments);
    Match match;
    if (file_status(text_string(&path)).kind != FILE_MISSING ||
        !pattern_match(&numbered, arguments, &match) ||
        !number_parse(match.groups[2], 1, INT32_MAX, number))
        return path;
    text_destroy(&path);
    return read_path(session, match.groups[1]);
}

static bool load(PlaySession *session, Span arguments) {
    int64_t number = 0;
    Text source = read_source(session, arguments, &number);
    const char *name = text_string(&source);
    GameRecord record = {0};
    Error error;
    bool done = saved_game_read(session, name, (int)number, &record, &error);
    if (done && may_leave_game(session, "load", arguments)) {
        play_say(session, "Loaded %s.",
                 file_status(name).kind == FILE_MISSING ? "the position" : quote_path(name).text);
        done = saved_game_continue(session, &record, &error);
    }
    record_destroy(&record);
    text_destroy(&source);
    return done || play_say(session, "Not loaded: %s", error.message);
}

static bool list_games(PlaySession *session) {
    /* Saving moves files, so it comes first: `resume` then finds the same numbers. */
    autosave_write(session);
    return autosave_list(session);
}

static bool resume(PlaySession *session, Span arguments) {
    int64_t number = 1;
    if (arguments.length && !number_parse(arguments, 1, INT32_MAX, &number))
        return play_say(session, "After resume comes a number from the list that games prints.");
    return !may_leave_game(session, "resume", arguments) || autosave_resume(session, (int)number);
}

static bool new_game(PlaySession *session, Span arguments) {
    int setup = session->setup;
    People people = session->people;
    Error error;
    Span rest = arguments;
    for (Span word; span_next_word(&rest, " \t", &word);)
        if (!span_is(word, "game") && !play_options_read_side(word, &people, &error) &&
            !play_options_read_setup(word, &setup, &error))
            return play_say(session, "No new game: %s; or name a side.", error.message);
    if (!may_leave_game(session, "new", arguments))
        return true;
    bool kept = session->autosave.holds_game && play_in_progress(session);
    session->setup = setup;
    session->people = people;
    if (!new_game_start(session, &error))
        return play_say(session, "No new game: %s.", error.message);
    if (session->editor)
        play_say(session, "Place your army in your own half, or type auto.");
    if (kept)
        play_say(session, "Type resume for the last game.");
    return true;
}

static bool choose_side(PlaySession *session, Span arguments) {
    Error error;
    if (arguments.length && !play_options_read_side(arguments, &session->people, &error))
        return play_say(session, "Not changed: %s.", error.message);
    play_cancel_search(session);
    play_introduce(session);
    session->autosave.changed |= session->autosave.holds_game;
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
    if (!confirm(session, "Surrender this game?", "surrender", span_of("")))
        return true;
    Side side = session->editor ? session->editor->side : play_position(session)->turn.side;
    if (!play_is_person(session, side))
        side = side_other(side);
    /* A game needs its armies, even to be given up. */
    Error error;
    while (session->editor) {
        if (!editor_is_complete(session->editor))
            new_game_fill_army(session);
        if (!new_game_commit_army(session, &error))
            return play_say(session, "Cannot surrender: %s.", error.message);
    }
    Action step = action_plain(side == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS);
    play_actions(session, &step, 1);
    return true;
}

static bool quit(PlaySession *session) {
    session->quit = !session->interactive || may_leave_game(session, "quit", span_of(""));
    return true;
}

static bool level(PlaySession *session, Span arguments) {
    int64_t value = session->level;
    if (arguments.length && !number_parse(arguments, 0, STRONGEST_LEVEL, &value))
        return play_say(session, "A level is a number from 0 to %d.", STRONGEST_LEVEL);
    session->level = (int)value;
    session->autosave.changed |= session->autosave.holds_game;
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
    Actions actions = {0};
    Error error;
    bool legal = input_read_actions(session, line, &actions, &error);
    if (legal)
        play_actions(session, actions.items, actions.count);
    actions_destroy(&actions);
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
    {"save", PLAYING, .handler = save},
    {"load", ANY_TIME, .handler = load},
    {"resume", ANY_TIME, .handler = resume},
    {"games", ANY_TIME, .plain = list_games},
    {"new", ANY_TIME, .handler = new_game},
    {"side", PLAYING, .handler = choose_side},
    {"flip", ANY_TIME, .plain = flip},
    {"threats", PLAYING, .plain = warnings_list},
    {"level", ANY_TIME, .handler = level},
    {"stop", PLAYING, .plain = stop},
    {"go", PLAYING, .plain = go},
    {"surrender resign", ANY_TIME, .plain = surrender},
    {"quit q exit", ANY_TIME, .plain = quit},
    {"place", PLACING, .handler = deployment_command_place},
    {"remove", PLACING, .handler = deployment_command_remove},
    {"auto", PLACING, .plain = deployment_command_auto},
    {"clear", PLACING, .plain = deployment_command_clear},
    {"start done", PLACING, .plain = deployment_command_start},
};

static int find_command(Span word) {
    for (int index = 0; index < (int)(sizeof COMMANDS / sizeof *COMMANDS); index++) {
        Span names = span_of(COMMANDS[index].names);
        for (Span name; span_next_word(&names, " ", &name);)
            if (span_is(word, quote_span(name).text))
                return index;
    }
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
