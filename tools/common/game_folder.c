#include "tools/common/game_folder.h"

#include "src/base/pattern.h"
#include "src/platform/append_file.h"
#include "src/platform/clock.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "src/platform/system.h"
#include "src/record/io/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { LOCK_MILLISECONDS = 10000, LOCK_RETRY_MILLISECONDS = 2 };
enum { SECOND = 1000000000 }; /* in the unit of a file's time */

static Revision digits_of(uint64_t number) {
    Revision digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64, number);
    return digits;
}

/* By contents, since two saves may well agree in size and time. */
static Revision revision_of(const char *path) {
    uint64_t fingerprint = 0;
    bool there = file_fingerprint(path, &fingerprint) || file_status(path).kind != FILE_MISSING;
    return there ? digits_of(fingerprint) : (Revision){""};
}

static bool is_id_followed_by(const char *name, const char *ending) {
    return strspn(name, "0123456789abcdef") == GAME_ID_LENGTH &&
           strcmp(name + GAME_ID_LENGTH, ending) == 0;
}

/* The caller frees it. */
static char *path_of(const GameFolder *games, const char *id, Error *error) {
    if (id && is_id_followed_by(id, ""))
        return string_printf("%s/%s.pgn", games->path, id);
    error_set(error, "a game's id is %d hexadecimal digits", GAME_ID_LENGTH);
    return NULL;
}

/* Release 0.1.0 kept the terminal's games as documents, beside the folder. Each moves in, under an
 * id that comes from its contents, so that two programs that do so at once make one game of it. */
static void adopt_autosave(void *games, const char *name) {
    static Pattern autosave = {.source = "^(?:autosave|(previous))(?:-\\d++)?\\.kfen$"};
    Match match;
    if (!pattern_match(&autosave, span_of(name), &match))
        return;
    const char *folder = ((GameFolder *)games)->path;
    SCOPED(char) *old =
        string_printf("%.*s%s", (int)(file_base_name(folder) - folder), folder, name);
    SCOPED(GameRecord) record = {0};
    Error error;
    SCOPED(char) *path = path_of(games, revision_of(old).text, &error);
    if (path && record_load(old, (ReadOptions){0}, &record, &error) &&
        record_save(path, &record, RECORD_PGN, (SaveOptions){0}, &error) == SAVE_DONE) {
        /* A previous game is the older of a pair. */
        file_set_modified(path, file_status(old).modified - (match.groups[1].start ? SECOND : 0));
        remove(old);
    }
}

bool game_folder_init(GameFolder *games, const char *folder, Error *error) {
    SCOPED(char) *state = folder ? NULL : folder_state();
    games->path = state    ? string_printf("%s/games", state)
                  : folder ? span_copy(span_of(folder))
                           : NULL;
    bool ready = games->path ? folder_create(games->path, error)
                             : error_set(error, "there is no home folder to keep games in");
    if (ready && state)
        folder_list(state, adopt_autosave, games, error);
    return ready;
}

void game_folder_destroy(GameFolder *games) {
    free(games->path);
    games->path = NULL;
}

typedef struct {
    const GameFolder *games;
    GameList *list;
} Listing;

static void list_file(void *context, const char *name) {
    Listing *listing = context;
    if (!is_id_followed_by(name, ".pgn"))
        return;
    SCOPED(char) *path = string_printf("%s/%s", listing->games->path, name);
    FolderEntry entry = {.modified = file_status(path).modified};
    memcpy(entry.id, name, GAME_ID_LENGTH);
    GameList *list = listing->list;
    list->entries = array_reserve(list->entries, &list->capacity, list->count + 1, sizeof entry);
    list->entries[list->count++] = entry;
}

static int compare_entries(const void *first, const void *second) {
    const FolderEntry *a = first;
    const FolderEntry *b = second;
    if (a->modified == b->modified)
        return strcmp(a->id, b->id);
    return a->modified < b->modified ? 1 : -1;
}

bool game_folder_list(GameFolder *games, GameList *list, Error *error) {
    bool listed = file_status(games->path).kind == FILE_MISSING ||
                  folder_list(games->path, list_file, &(Listing){games, list}, error);
    if (list->count)
        qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
    return listed;
}

void game_list_destroy(GameList *list) {
    free(list->entries);
}

bool game_folder_revision(GameFolder *games, const char *id, Revision *revision, Error *error) {
    SCOPED(char) *path = path_of(games, id, error);
    if (path)
        *revision = revision_of(path);
    return path != NULL;
}

bool game_folder_load(GameFolder *games, const char *id, GameRecord *record, Revision *revision,
                      Error *error) {
    SCOPED(char) *path = path_of(games, id, error);
    if (!path)
        return false;
    /* Taken first, so that a save in between shows as a conflict later. */
    *revision = revision_of(path);
    return !revision->text[0] || record_load(path, (ReadOptions){0}, record, error);
}

/* A file that would not open again must never replace one that does. */
static bool check_readable(const GameRecord *record, Error *error) {
    SCOPED(Text) text = {0};
    SCOPED(GameRecord) copy = {0};
    return record_write(&text, record, RECORD_PGN, error) &&
           record_parse(text_span(&text), (ReadOptions){0}, &copy, error);
}

/* The caller closes the lock in any case. */
static bool wait_for_lock(AppendFile *lock, const char *path, Error *error) {
    if (!append_file_open(lock, path, error))
        return false;
    int64_t deadline = clock_milliseconds() + LOCK_MILLISECONDS;
    for (; clock_until(deadline); clock_sleep(LOCK_RETRY_MILLISECONDS))
        if (append_file_lock(lock))
            return true;
    return error_set(error, "%s: another program does not let go of it", quote_path(path).text);
}

/* `kept` has the revision that the caller knows, and gets the new one. SAVE_REFUSED leaves it empty
 * if the file has another. The folder is made again if it has gone. */
static SaveStatus save(GameFolder *games, KeptGame *kept, const GameRecord *record, bool edited,
                       Error *error) {
    SCOPED(char) *path = string_printf("%s/%s.pgn", games->path, kept->id);
    SCOPED(char) *lock_path = string_printf("%s/.lock", games->path);
    AppendFile lock = {0};
    SeenFiles seen = {0};
    SaveStatus status = SAVE_FAILED;
    if (check_readable(record, error) && folder_create(games->path, error) &&
        wait_for_lock(&lock, lock_path, error)) {
        Revision stored = revision_of(path);
        bool current = !stored.text[0] || strcmp(stored.text, kept->revision.text) == 0;
        seen_files_add(&seen, path);
        SaveOptions options = {.seen = &seen, .edited = edited};
        status = current ? record_save(path, record, RECORD_PGN, options, error) : SAVE_REFUSED;
        /* The games are listed by this time, and the system's own stamp is the same for all the
         * saves in one tick of its timer. */
        if (status == SAVE_DONE)
            file_set_modified(path, clock_since_1970());
        kept->revision = current ? revision_of(path) : (Revision){""};
    }
    append_file_close(&lock);
    seen_files_destroy(&seen);
    return status;
}

bool game_folder_save(GameFolder *games, const char *id, const GameRecord *record,
                      const char *known, Revision *revision, Error *error) {
    if (!game_folder_revision(games, id, revision, error))
        return false;
    KeptGame kept;
    memcpy(kept.id, id, sizeof kept.id);
    snprintf(kept.revision.text, sizeof kept.revision.text, "%s", known ? known : "");
    SaveStatus status = save(games, &kept, record, true, error);
    *revision = kept.revision;
    return status == SAVE_DONE || (status == SAVE_REFUSED && !revision->text[0]);
}

bool game_folder_keep(GameFolder *games, KeptGame *kept, const GameRecord *record, Error *error) {
    SaveStatus status = kept->id[0] ? save(games, kept, record, false, error) : SAVE_REFUSED;
    if (status != SAVE_REFUSED)
        return status == SAVE_DONE;
    uint64_t number = 0;
    if (!system_random(&number, sizeof number, error))
        return false;
    *kept = (KeptGame){0};
    memcpy(kept->id, digits_of(number).text, sizeof kept->id);
    return save(games, kept, record, false, error) == SAVE_DONE;
}

bool game_folder_delete(GameFolder *games, const char *id, Error *error) {
    SCOPED(char) *path = path_of(games, id, error);
    return path && (remove(path) == 0 || errno == ENOENT || error_set_system(error, path, errno));
}
