#include "tools/play/game/files.h"

#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/record/open.h"
#include "tools/play/view/status.h"
#include "tools/play/view/words.h"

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

static bool write_game(Table *table, const char *path, Error *error) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *name = table->metadata.values[name_key(side)];
        char engine[sizeof ENGINE_NAME + 12];
        snprintf(engine, sizeof engine, ENGINE_NAME "%d", table->level);
        bool person = table_is_person(table, side);
        if (person && name && !is_engine(name, &(int){0}))
            continue;
        if (!metadata_set(&table->metadata, name_key(side), span_of(person ? PERSON : engine)))
            return error_set(error, "out of memory");
    }
    return document_save(path, table->game, table->rules, &table->metadata, error);
}

/* The names in another program's document say nothing of who is to play now. */
static void take_seats(Table *table, const Metadata *metadata, bool ours) {
    unsigned people = 0;
    int level = table->level;
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *name = metadata->values[name_key(side)];
        bool engine = is_engine(name, &level);
        ours |= engine || (name && !strcmp(name, PERSON));
        people |= (unsigned)!engine << side;
    }
    if (ours && !table->options->people_given)
        table->people = (People)people;
    if (!table->options->level_given)
        table->level = level;
}

static bool read_game(const Table *table, const char *source, bool adopt_rules, LoadedGame *loaded,
                      Error *error) {
    LoadOptions options = {.rules = table->game ? table->rules : table->options->rules,
                           .adopt_rules = adopt_rules};
    return load_game(source, options, loaded, error);
}

static void adopt(Table *table, LoadedGame *loaded, bool ours) {
    if (loaded->history_cut)
        table_say(table, "Only the last part of this game's history could be kept.");
    take_seats(table, &loaded->metadata, ours);
    table_replace_game(table, loaded);
    status_introduce(table);
}

static void remember(Table *table, const char *path) {
    text_clear(&table->files.last);
    text_append(&table->files.last, path);
}

bool files_load_first(Table *table, Error *error) {
    LoadedGame loaded;
    if (!read_game(table, table->options->load, !table->options->rules_given, &loaded, error))
        return false;
    adopt(table, &loaded, false);
    return true;
}

bool files_load(Table *table, const char *path) {
    LoadedGame loaded;
    Error error;
    if (!read_game(table, path, true, &loaded, &error))
        return table_say(table, "Not loaded: %s", error.message);
    files_autosave(table);
    table_say(table, "Loaded %s.",
              load_is_kfen_string(path) ? "the position" : quote_path(path).text);
    adopt(table, &loaded, false);
    return true;
}

bool files_save(Table *table, const char *path) {
    Error error;
    if (!write_game(table, path, &error))
        return table_say(table, "Not saved: %s", error.message);
    remember(table, path);
    table_say(table, "Saved as %s.", quote_path(path).text);
    return true;
}

bool files_resume(Table *table) {
    files_autosave(table);
    bool displaced = table->files.claimed;
    Path path = state_path(displaced ? PREVIOUS : AUTOSAVE);
    if (access(path.text, F_OK))
        return table_say(table, "There is no earlier game to resume.");
    LoadedGame loaded;
    Error error;
    if (!read_game(table, path.text, true, &loaded, &error))
        return table_say(table, "Not resumed: %s", error.message);
    table_say(table, "Resumed the last game.");
    adopt(table, &loaded, true);
    table->files.claimed = !displaced;
    table->files.unsaved = displaced;
    return files_autosave(table);
}

/* Starting a new game by mistake must not cost the old one, which moves only once the new one is
 * written. */
static bool claim_autosave(Table *table, Error *error) {
    Path path = state_path(AUTOSAVE);
    Path draft = state_path(DRAFT);
    if (!write_game(table, draft.text, error))
        return false;
    rename(path.text, state_path(PREVIOUS).text);
    table->files.claimed = rename(draft.text, path.text) == 0;
    return table->files.claimed || error_set_system(error, path.text, errno);
}

bool files_autosave(Table *table) {
    if (!table->files.unsaved)
        return true;
    Path path = state_path(AUTOSAVE);
    Error error;
    if (make_folders(path, &error))
        table->files.unsaved = !(table->files.claimed ? write_game(table, path.text, &error)
                                                      : claim_autosave(table, &error));
    return !table->files.unsaved || table_say(table, "No autosave: %s", error.message);
}

void files_offer_resume(Table *table) {
    Path path = state_path(AUTOSAVE);
    if (table->options->load || access(path.text, F_OK))
        return;
    LoadedGame loaded;
    Error error;
    if (!read_game(table, path.text, true, &loaded, &error)) {
        table_say(table, "The last game cannot be resumed: %s", error.message);
        return;
    }
    if (!outcome_is_over(game_outcome(loaded.game))) {
        const TurnState *turn = &game_position(loaded.game)->turn;
        text_printf(&table->question, "Resume the last game (turn %" PRId64 ", %s to move)?",
                    turn->number, side_title(turn->side));
        text_append(&table->pending, "resume");
    }
    loaded_game_destroy(&loaded);
}
