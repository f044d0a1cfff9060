#include "tools/play/commands.h"

#include "src/base/number.h"
#include "tools/play/deployment_commands.h"
#include "tools/play/game/action_input.h"
#include "tools/play/game/phrases.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/game/undo.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/help.h"
#include "tools/play/view/turn_summary.h"

#include <strings.h>
#include <unistd.h>

typedef bool Handler(PlaySession *session, Span arguments);

/* Whether to go ahead now. If not, a yes runs the command again, with `pending` still set. */
static bool confirm(PlaySession *session, const char *question, const char *command,
                    Span arguments) {
    if (!session->interactive || session->pending.length)
        return true;
    text_append(&session->question, question);
    text_printf(&session->pending, "%s %.*s", command, (int)arguments.length, arguments.start);
    return false;
}

/* As a shell would take it: without quotation marks, and with ~/ for the home folder. */
static Text read_path(Span name) {
    if (name.length > 1 && strchr("\"'", name.start[0]) &&
        name.start[name.length - 1] == name.start[0])
        name = (Span){name.start + 1, name.length - 2};
    Text path = {0};
    const char *home = getenv("HOME");
    if (home && name.length > 1 && !strncmp(name.start, "~/", 2)) {
        text_append(&path, home);
        name = span_after(name, 1);
    }
    text_append_span(&path, name);
    return path;
}

static Text choose_path(const PlaySession *session, Span arguments) {
    if (arguments.length)
        return read_path(arguments);
    Text path = {0};
    text_append(&path, session->files.last.length ? session->files.last.bytes : "game.kfen");
    return path;
}

static bool save(PlaySession *session, Span arguments) {
    Text path = choose_path(session, arguments);
    const char *name = text_string(&path);
    bool harmless = access(name, F_OK) || !strcmp(name, text_string(&session->files.last));
    bool wanted = harmless || confirm(session, "That file exists. Replace it?", "save", arguments);
    bool done = !wanted || files_save(session, name);
    text_destroy(&path);
    return done;
}

static bool load(PlaySession *session, Span arguments) {
    Text path = choose_path(session, arguments);
    bool done = files_load(session, text_string(&path));
    text_destroy(&path);
    return done;
}

static bool step(PlaySession *session, int direction) {
    if (!session->editor)
        return direction < 0 ? undo_last(session) : redo_next(session);
    if (!editor_step(session->editor, direction))
        return play_say(session, "There is nothing to %s.", direction < 0 ? "undo" : "redo");
    play_note_change(session);
    return true;
}

static bool undo(PlaySession *session) {
    return step(session, -1);
}

static bool redo(PlaySession *session) {
    return step(session, 1);
}

static bool hint(PlaySession *session) {
    if (session->editor)
        return play_say(session, "Put the relays on your lines and the rest around them, or type "
                                 "auto for a published deployment.");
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
    for (int armies = 0; session->editor && armies < SIDES; armies++) {
        if (!editor_is_complete(session->editor))
            editor_fill(session->editor);
        deployment_command_start(session);
        text_clear(&session->notice);
    }
    Action step = action_plain(side == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS);
    play_actions(session, &step, 1);
    return true;
}

static bool quit(PlaySession *session) {
    session->quit =
        !session->interactive || files_autosave(session) ||
        confirm(session, "The game could not be saved. Quit anyway?", "quit", span_of(""));
    return true;
}

static bool level(PlaySession *session, Span arguments) {
    int64_t value = session->level;
    if (arguments.length && !number_parse(arguments, 0, STRONGEST_LEVEL, &value))
        return play_say(session, "A level is a number from 0 to %d.", STRONGEST_LEVEL);
    session->level = (int)value;
    session->files.unsaved |= session->files.claimed;
    play_say(session, "The engine plays at level %d of %d.", session->level, STRONGEST_LEVEL);
    return true;
}

static bool board(PlaySession *session) {
    session->revision++;
    return true;
}

static bool play(PlaySession *session, Span line) {
    Actions actions = {0};
    Error error;
    bool legal = input_read_actions(session, line, &actions, &error);
    if (legal)
        play_actions(session, actions.items, actions.count);
    actions_destroy(&actions);
    return legal || play_say(session, "%s", error.message);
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
    Handler *handler;
} COMMANDS[] = {
    {"undo u", ANY_TIME, .plain = undo},
    {"redo r", ANY_TIME, .plain = redo},
    {"hint h", ANY_TIME, .plain = hint},
    {"look l preview", ANY_TIME, .handler = look},
    {"moves", PLAYING, .plain = help_moves},
    {"history", PLAYING, .plain = summary_of_game},
    {"board b", ANY_TIME, .plain = board},
    {"help ?", ANY_TIME, .plain = help_commands},
    {"rules", ANY_TIME, .plain = help_rules},
    {"save", PLAYING, .handler = save},
    {"load", ANY_TIME, .handler = load},
    {"resume", ANY_TIME, .plain = files_resume},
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
            if (name.length == word.length && !strncasecmp(name.start, word.start, name.length))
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
    if (index < 0 && input_looks_like_actions(whole))
        return play(session, whole);
    if (index < 0)
        return play_say(session, "No command is called \"%s\"; help lists them.",
                        quote_span(word).text);
    if (COMMANDS[index].stage == PLACING && !session->editor)
        return play_say(session, "That is for placing an army, after --setup free.");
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
