#include "tools/play/game/commands.h"

#include "src/base/number.h"
#include "tools/play/game/entry.h"
#include "tools/play/game/files.h"
#include "tools/play/game/history.h"
#include "tools/play/game/placing.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/manual.h"
#include "tools/play/view/recap.h"
#include "tools/play/view/words.h"

#include <strings.h>
#include <unistd.h>

typedef bool Handler(Table *table, Span arguments);

/* Whether to go ahead now. If not, a yes runs the command again, with `pending` still set. */
static bool confirm(Table *table, const char *question, const char *command, Span arguments) {
    if (!table->interactive || table->pending.length)
        return true;
    text_append(&table->question, question);
    text_printf(&table->pending, "%s %.*s", command, (int)arguments.length, arguments.start);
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

static Text choose_path(const Table *table, Span arguments) {
    if (arguments.length)
        return read_path(arguments);
    Text path = {0};
    text_append(&path, table->files.last.length ? table->files.last.bytes : "game.kfen");
    return path;
}

static bool save(Table *table, Span arguments) {
    Text path = choose_path(table, arguments);
    const char *name = text_string(&path);
    bool harmless = access(name, F_OK) || !strcmp(name, text_string(&table->files.last));
    bool wanted = harmless || confirm(table, "That file exists. Replace it?", "save", arguments);
    bool done = !wanted || files_save(table, name);
    text_destroy(&path);
    return done;
}

static bool load(Table *table, Span arguments) {
    Text path = choose_path(table, arguments);
    bool done = files_load(table, text_string(&path));
    text_destroy(&path);
    return done;
}

static bool step(Table *table, int direction) {
    if (!table->muster)
        return direction < 0 ? history_undo(table) : history_redo(table);
    if (!muster_step(table->muster, direction))
        return table_say(table, "There is nothing to %s.", direction < 0 ? "undo" : "redo");
    table_note_change(table);
    return true;
}

static bool undo(Table *table) {
    return step(table, -1);
}

static bool redo(Table *table) {
    return step(table, 1);
}

static bool hint(Table *table) {
    if (table->muster)
        return table_say(table, "Put the relays on your lines and the rest around them, or type "
                                "auto for a published deployment.");
    if (!table_is_open(table))
        return table_say(table, "The game is over.");
    if (table->engine.thinking || (!table_awaits_person(table) && !table->paused))
        return table_say(table, "The engine is busy; stop interrupts it.");
    table->wants_hint = true;
    table->failures = 0;
    return true;
}

static bool stop(Table *table) {
    if (table->people == PEOPLE_NONE && !table->wants_hint) {
        table_disturb(table);
        table->paused = true;
    } else if (!table->engine.thinking) {
        return table_say(table, "The engine is not thinking.");
    }
    engine_hurry(&table->engine);
    return true;
}

static bool go(Table *table) {
    if (!table_is_open(table) || table_awaits_person(table))
        return table_say(table, "It is not the engine's turn.");
    table->paused = false;
    table->failures = 0;
    return true;
}

static bool surrender(Table *table) {
    if (table->people == PEOPLE_NONE)
        return table_say(table, "You are only watching; quit leaves.");
    if (!table->muster && !table_is_open(table))
        return table_say(table, "The game is over.");
    if (!confirm(table, "Surrender this game?", "surrender", span_of("")))
        return true;
    Side side = table->muster ? table->muster->side : table_position(table)->turn.side;
    if (!table_is_person(table, side))
        side = side_other(side);
    /* A game needs its armies, even to be given up. */
    for (int armies = 0; table->muster && armies < SIDES; armies++) {
        if (!muster_is_complete(table->muster))
            muster_fill(table->muster);
        placing_start(table);
        text_clear(&table->notice);
    }
    Action step = action_plain(side == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS);
    table_play(table, &step, 1);
    return true;
}

static bool quit(Table *table) {
    table->quit = !table->interactive || files_autosave(table) ||
                  confirm(table, "The game could not be saved. Quit anyway?", "quit", span_of(""));
    return true;
}

static bool level(Table *table, Span arguments) {
    int64_t value = table->level;
    if (arguments.length && !number_parse(arguments, 0, STRONGEST_LEVEL, &value))
        return table_say(table, "A level is a number from 0 to %d.", STRONGEST_LEVEL);
    table->level = (int)value;
    table->files.unsaved |= table->files.claimed;
    table_say(table, "The engine plays at level %d of %d.", table->level, STRONGEST_LEVEL);
    return true;
}

static bool board(Table *table) {
    table->revision++;
    return true;
}

static bool play(Table *table, Span line) {
    Actions actions = {0};
    Error error;
    bool legal = entry_read(table, line, &actions, &error);
    if (legal)
        table_play(table, actions.items, actions.count);
    actions_destroy(&actions);
    return legal || table_say(table, "%s", error.message);
}

static bool look(Table *table, Span arguments) {
    Error error;
    return caption_typed(&table->page, table, arguments, &error) ||
           table_say(table, "%s", error.message);
}

typedef enum { ANY_TIME, PLACING, PLAYING } Stage;

static const struct {
    const char *names;
    Stage stage;
    bool (*plain)(Table *table); /* for a command that takes no arguments */
    Handler *handler;
} COMMANDS[] = {
    {"undo u", ANY_TIME, .plain = undo},
    {"redo r", ANY_TIME, .plain = redo},
    {"hint h", ANY_TIME, .plain = hint},
    {"look l preview", ANY_TIME, .handler = look},
    {"moves", PLAYING, .plain = manual_moves},
    {"history", PLAYING, .plain = recap_history},
    {"board b", ANY_TIME, .plain = board},
    {"help ?", ANY_TIME, .plain = manual_help},
    {"rules", ANY_TIME, .plain = manual_rules},
    {"save", PLAYING, .handler = save},
    {"load", ANY_TIME, .handler = load},
    {"resume", ANY_TIME, .plain = files_resume},
    {"level", ANY_TIME, .handler = level},
    {"stop", PLAYING, .plain = stop},
    {"go", PLAYING, .plain = go},
    {"surrender resign", ANY_TIME, .plain = surrender},
    {"quit q exit", ANY_TIME, .plain = quit},
    {"place", PLACING, .handler = placing_place},
    {"remove", PLACING, .handler = placing_remove},
    {"auto", PLACING, .plain = placing_auto},
    {"clear", PLACING, .plain = placing_clear},
    {"start done", PLACING, .plain = placing_start},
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

bool commands_run(Table *table, const char *line) {
    Span whole = span_trim(span_of(line));
    Span rest = whole;
    Span word;
    if (!span_next_word(&rest, " \t", &word))
        return true;
    rest = span_trim(rest);
    int index = find_command(word);
    if (index < 0 && notation_read_square(whole, &(Square){0}, &(Error){0}))
        return look(table, whole);
    if (index < 0 && entry_is_meant(whole))
        return play(table, whole);
    if (index < 0)
        return table_say(table, "No command is called \"%s\"; help lists them.",
                         quote_span(word).text);
    if (COMMANDS[index].stage == PLACING && !table->muster)
        return table_say(table, "That is for placing an army, after --setup free.");
    if (COMMANDS[index].stage == PLAYING && table->muster)
        return table_say(table, "The game has not begun: place your army, then type start.");
    if (COMMANDS[index].handler)
        return COMMANDS[index].handler(table, rest);
    if (rest.length)
        return table_say(table, "Nothing goes after %s.", quote_span(word).text);
    return COMMANDS[index].plain(table);
}

void commands_answer(Table *table, bool yes) {
    text_clear(&table->question);
    if (yes) {
        text_clear(&table->notice);
        commands_run(table, text_string(&table->pending));
    }
    text_clear(&table->pending);
}
