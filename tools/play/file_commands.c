#include "tools/play/file_commands.h"

#include "src/base/pattern.h"
#include "src/platform/folder.h"
#include "tools/play/game/new_game.h"
#include "tools/play/game/saved_games.h"

/* Saves the game before a command leaves it. If that fails, the player decides. */
static bool may_leave_game(PlaySession *session, const char *command, Span arguments) {
    return autosave_write(session) ||
           play_confirm(session, "The game could not be saved. Leave it anyway?", command,
                        arguments);
}

/* As a shell would take it: without quotation marks, and with ~/ for the home folder. */
static Text read_path(const PlaySession *session, Span name) {
    if (!name.length)
        name = session->last_saved.length ? text_span(&session->last_saved) : span_of("game.kfen");
    name = span_unquote(name);
    Text path = {0};
    SCOPED(char) *home = folder_home();
    if (home && name.length > 1 && !strncmp(name.start, "~/", 2)) {
        text_append(&path, home);
        name = span_after(name, 1);
    }
    text_append_span(&path, name);
    return path;
}

static bool save(PlaySession *session, Span arguments, bool overwrite) {
    SCOPED(Text) name = read_path(session, arguments);
    const char *path = text_string(&name);
    Error error;
    SaveStatus status = saved_game_write(session, path, overwrite, &error);
    if (status == SAVE_FAILED)
        return play_say(session, "Not saved: %s", error.message);
    if (status == SAVE_REFUSED && !session->interactive)
        return play_say(session, "Not saved: %s; overwrite FILE replaces it all the same.",
                        error.message);
    if (status == SAVE_REFUSED) {
        error_set(&error, "%s. Replace it?", error.message);
        play_confirm(session, error.message, "overwrite", arguments);
        return true;
    }
    text_clear(&session->last_saved);
    text_append(&session->last_saved, path);
    play_say(session, "Saved as %s.", quote_path(path).text);
    return true;
}

bool file_command_save(PlaySession *session, Span arguments) {
    return save(session, arguments, false);
}

bool file_command_overwrite(PlaySession *session, Span arguments) {
    return save(session, arguments, true);
}

/* FILE, or FILE N if there is no file of that whole name. */
static Text read_source(const PlaySession *session, Span arguments, int64_t *number) {
    static Pattern numbered = {.source = "^(.*\\S)\\s+(\\d+)$"};
    SCOPED(Text) whole = read_path(session, arguments);
    Match match;
    bool has_number = file_status(text_string(&whole)).kind == FILE_MISSING &&
                      pattern_match(&numbered, arguments, &match) &&
                      number_parse(match.groups[2], 1, INT32_MAX, number);
    return read_path(session, has_number ? match.groups[1] : arguments);
}

bool file_command_load(PlaySession *session, Span arguments) {
    int64_t number = 0;
    SCOPED(Text) source = read_source(session, arguments, &number);
    const char *name = text_string(&source);
    SCOPED(GameRecord) record = {0};
    Error error;
    if (!saved_game_read(session, name, (int)number, &record, &error))
        return play_say(session, "Not loaded: %s", error.message);
    if (may_leave_game(session, "load", arguments)) {
        play_say(session, "Loaded %s.",
                 file_status(name).kind == FILE_MISSING ? "the position" : quote_path(name).text);
        saved_game_continue(session, &record);
    }
    return true;
}

bool file_command_games(PlaySession *session) {
    /* Saving may add a game, so it comes first: `resume` then finds the same numbers. */
    autosave_write(session);
    return autosave_list(session);
}

bool file_command_resume(PlaySession *session, Span arguments) {
    int64_t number = 1;
    if (arguments.length && !number_parse(arguments, 1, INT32_MAX, &number))
        return play_say(session, "After resume comes a number from the list that games prints.");
    return !may_leave_game(session, "resume", arguments) || autosave_resume(session, (int)number);
}

bool file_command_new(PlaySession *session, Span arguments) {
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
    bool kept = session->autosave.kept.id[0] && play_in_progress(session);
    session->setup = setup;
    session->people = people;
    new_game_start(session);
    if (session->editor)
        play_say(session, "Place your army in your own half, or type auto.");
    if (kept)
        play_say(session, "Type resume for the last game.");
    return true;
}

bool file_command_quit(PlaySession *session) {
    session->quit = !session->interactive || may_leave_game(session, "quit", span_of(""));
    return true;
}
