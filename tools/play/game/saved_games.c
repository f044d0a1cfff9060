#include "tools/play/game/saved_games.h"

#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/record/open.h"
#include "tools/play/game/phrases.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Saved games depend on these two forms. */
static const char PERSON[] = "Player";
#define ENGINE_NAME "Engine, level "

static const char AUTOSAVE[] = "autosave.kfen";
static const char PREVIOUS[] = "previous.kfen";
static const char DRAFT[] = "new.kfen";

typedef struct {
    char text[PATH_MAX];
} Path;

/* Empty if there is no folder for it. */
static Path state_path(const char *name) {
    const char *folder = getenv("XDG_STATE_HOME");
    const char *below = "";
    if (!folder || folder[0] != '/') {
        below = "/.local/state";
        folder = getenv("HOME");
    }
    if (!folder || !*folder) {
        const struct passwd *user = getpwuid(getuid());
        folder = user ? user->pw_dir : NULL;
    }
    Path path;
    if (!folder ||
        snprintf(path.text, PATH_MAX, "%s%s/marengo/%s", folder, below, name) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

static bool make_folders(Path path, Error *error) {
    if (!path.text[0])
        return error_set(error, "XDG_STATE_HOME and HOME name no folder");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path.text, S_IRWXU) && errno != EEXIST)
            return error_set_system(error, path.text, errno);
    }
    return true;
}

static MetaKey name_key(Side side) {
    return side == NORTH ? META_NORTH : META_SOUTH;
}

static bool is_engine(const char *name, int *level) {
    static Pattern pattern = {.source = "^" ENGINE_NAME "(\\d+)$"};
    Match match;
    int64_t value = 0;
    if (!name || !pattern_match(&pattern, span_of(name), &match) ||
        !number_parse(match.groups[1], 0, STRONGEST_LEVEL, &value))
        return false;
    *level = (int)value;
    return true;
}

static bool write_game(PlaySession *session, const char *path, Error *error) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *name = session->metadata.values[name_key(side)];
        char engine[sizeof ENGINE_NAME + 12];
        snprintf(engine, sizeof engine, ENGINE_NAME "%d", session->level);
        bool person = play_is_person(session, side);
        if (person && name && !is_engine(name, &(int){0}))
            continue;
        if (!metadata_set(&session->metadata, name_key(side), span_of(person ? PERSON : engine)))
            return error_set(error, "out of memory");
    }
    return document_save(path, session->game, session->rules, &session->metadata, error);
}

/* The names in another program's document say nothing of who is to play now. */
static void assign_sides(PlaySession *session, const Metadata *metadata, bool ours) {
    unsigned people = 0;
    int level = session->level;
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *name = metadata->values[name_key(side)];
        bool engine = is_engine(name, &level);
        ours |= engine || (name && !strcmp(name, PERSON));
        people |= (unsigned)!engine << side;
    }
    if (ours && !session->options->people_given)
        session->people = (People)people;
    if (!session->options->level_given)
        session->level = level;
}

static bool read_game(const PlaySession *session, const char *source, bool adopt_rules,
                      LoadedGame *loaded, Error *error) {
    LoadOptions options = {.rules = session->game ? session->rules : session->options->rules,
                           .adopt_rules = adopt_rules};
    return load_game(source, options, loaded, error);
}

static void adopt(PlaySession *session, LoadedGame *loaded, bool ours) {
    if (loaded->history_cut)
        play_say(session, "Only the last part of this game's history could be kept.");
    assign_sides(session, &loaded->metadata, ours);
    play_replace_game(session, loaded);
    play_introduce(session);
}

static void remember(PlaySession *session, const char *path) {
    text_clear(&session->files.last);
    text_append(&session->files.last, path);
}

bool files_load_first(PlaySession *session, Error *error) {
    LoadedGame loaded;
    if (!read_game(session, session->options->load, !session->options->rules_given, &loaded, error))
        return false;
    adopt(session, &loaded, false);
    return true;
}

bool files_load(PlaySession *session, const char *path) {
    LoadedGame loaded;
    Error error;
    if (!read_game(session, path, true, &loaded, &error))
        return play_say(session, "Not loaded: %s", error.message);
    files_autosave(session);
    play_say(session, "Loaded %s.",
             load_is_kfen_string(path) ? "the position" : quote_path(path).text);
    adopt(session, &loaded, false);
    return true;
}

bool files_save(PlaySession *session, const char *path) {
    Error error;
    if (!write_game(session, path, &error))
        return play_say(session, "Not saved: %s", error.message);
    remember(session, path);
    play_say(session, "Saved as %s.", quote_path(path).text);
    return true;
}

bool files_resume(PlaySession *session) {
    files_autosave(session);
    bool displaced = session->files.claimed;
    Path path = state_path(displaced ? PREVIOUS : AUTOSAVE);
    if (access(path.text, F_OK))
        return play_say(session, "There is no earlier game to resume.");
    LoadedGame loaded;
    Error error;
    if (!read_game(session, path.text, true, &loaded, &error))
        return play_say(session, "Not resumed: %s", error.message);
    play_say(session, "Resumed the last game.");
    adopt(session, &loaded, true);
    session->files.claimed = !displaced;
    session->files.unsaved = displaced;
    return files_autosave(session);
}

/* Starting a new game by mistake must not cost the old one, which moves only once the new one is
 * written. */
static bool claim_autosave(PlaySession *session, Error *error) {
    Path path = state_path(AUTOSAVE);
    Path draft = state_path(DRAFT);
    if (!write_game(session, draft.text, error))
        return false;
    rename(path.text, state_path(PREVIOUS).text);
    session->files.claimed = rename(draft.text, path.text) == 0;
    return session->files.claimed || error_set_system(error, path.text, errno);
}

bool files_autosave(PlaySession *session) {
    if (!session->files.unsaved)
        return true;
    Path path = state_path(AUTOSAVE);
    Error error;
    if (make_folders(path, &error))
        session->files.unsaved = !(session->files.claimed ? write_game(session, path.text, &error)
                                                          : claim_autosave(session, &error));
    return !session->files.unsaved || play_say(session, "No autosave: %s", error.message);
}

void files_offer_resume(PlaySession *session) {
    Path path = state_path(AUTOSAVE);
    if (session->options->load || access(path.text, F_OK))
        return;
    LoadedGame loaded;
    Error error;
    if (!read_game(session, path.text, true, &loaded, &error)) {
        play_say(session, "The last game cannot be resumed: %s", error.message);
        return;
    }
    if (!outcome_is_over(game_outcome(loaded.game))) {
        const TurnState *turn = &game_position(loaded.game)->turn;
        text_printf(&session->question, "Resume the last game (turn %" PRId64 ", %s to move)?",
                    turn->number, side_title(turn->side));
        text_append(&session->pending, "resume");
    }
    loaded_game_destroy(&loaded);
}
