#include "tools/play/game/autosave.h"

#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "tools/play/game/saved_games.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_SLOTS = 100 };

typedef enum { SLOT_GAME, SLOT_PREVIOUS, SLOT_DRAFT, SLOT_LOCK } SlotFile;

/* autosave.kfen for the first slot, autosave-2.kfen for the second. Empty if there is no folder. */
static AutosavePath slot_path(int slot, SlotFile file) {
    static const char *const names[] = {"autosave", "previous", "new", "autosave"};
    char suffix[16] = "";
    if (slot > 1)
        snprintf(suffix, sizeof suffix, "-%d", slot);
    AutosavePath path;
    char *folder = folder_state();
    if (!folder || snprintf(path.text, sizeof path.text, "%s/%s%s.%s", folder, names[file], suffix,
                            file == SLOT_LOCK ? "lock" : "kfen") >= AUTOSAVE_PATH_SIZE)
        path.text[0] = '\0';
    free(folder);
    return path;
}

AutosavePath autosave_path(const PlaySession *session) {
    return slot_path(session->autosave.slot, SLOT_GAME);
}

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

static LockResult lock_slot(int slot, AppendFile *lock, Error *error) {
    AutosavePath path = slot_path(slot, SLOT_LOCK);
    if (!append_file_open(lock, path.text, error))
        return LOCK_FAILED;
    lock->path = "the autosave's lock"; /* in place of the path, which does not last */
    if (append_file_lock(lock))
        return LOCK_TAKEN;
    append_file_close(lock);
    return LOCK_BUSY;
}

/* Gives up the present slot if the other can be had. */
static LockResult move_to_slot(AutosaveState *state, int slot, Error *error) {
    if (slot == state->slot)
        return LOCK_TAKEN;
    AppendFile lock = {0};
    LockResult result = lock_slot(slot, &lock, error);
    if (result == LOCK_TAKEN) {
        append_file_close(&state->lock);
        state->lock = lock;
        state->slot = slot;
    }
    return result;
}

static bool take_free_slot(AutosaveState *state, Error *error) {
    char *folder = folder_state();
    bool made = folder ? folder_create(folder, error)
                       : error_set(error, "XDG_STATE_HOME and HOME name no folder");
    free(folder);
    if (!made)
        return false;
    for (int slot = 1; !state->slot && slot <= MAX_SLOTS; slot++)
        if (move_to_slot(state, slot, error) == LOCK_FAILED)
            return false;
    return state->slot || error_set(error, "%d games are running already", MAX_SLOTS);
}

/* The slot's old game moves only once the new one is written, so a failure costs neither. */
static bool write_first(PlaySession *session, Error *error) {
    int slot = session->autosave.slot;
    AutosavePath path = slot_path(slot, SLOT_GAME);
    AutosavePath draft = slot_path(slot, SLOT_DRAFT);
    return saved_game_write(session, draft.text, true, error) == SAVE_DONE &&
           (file_status(path.text).kind == FILE_MISSING ||
            file_rename(path.text, slot_path(slot, SLOT_PREVIOUS).text, error)) &&
           file_rename(draft.text, path.text, error);
}

bool autosave_write(PlaySession *session) {
    AutosaveState *state = &session->autosave;
    Error error;
    state->due = false;
    if (!state->changed)
        return true;
    if (!take_free_slot(state, &error) ||
        !(state->holds_game
              ? saved_game_write(session, autosave_path(session).text, true, &error) == SAVE_DONE
              : write_first(session, &error)))
        return play_say(session, "No autosave: %s", error.message);
    state->holds_game = true;
    state->changed = false;
    return true;
}

void autosave_write_if_due(PlaySession *session) {
    if (session->autosave.due)
        autosave_write(session);
}

typedef struct {
    int slot;
    SlotFile file;
    int64_t modified;
} EarlierGame;

static int newest_first(const void *a, const void *b) {
    const EarlierGame *first = a;
    const EarlierGame *second = b;
    if (first->modified != second->modified)
        return first->modified > second->modified ? -1 : 1;
    return (int)first->file - (int)second->file;
}

static bool is_in_use(int slot) {
    AppendFile lock = {0};
    bool busy = lock_slot(slot, &lock, &(Error){0}) == LOCK_BUSY;
    append_file_close(&lock);
    return busy;
}

/* The saved games that no program is playing. Returns how many there are. */
static int find_earlier_games(const AutosaveState *state, EarlierGame games[2 * MAX_SLOTS]) {
    int count = 0;
    for (int slot = 1; slot <= MAX_SLOTS; slot++)
        for (SlotFile file = SLOT_GAME; file <= SLOT_PREVIOUS; file++) {
            FileStatus status = file_status(slot_path(slot, file).text);
            if (status.kind != FILE_MISSING &&
                !(slot == state->slot ? file == SLOT_GAME && state->holds_game : is_in_use(slot)))
                games[count++] = (EarlierGame){slot, file, status.modified};
        }
    qsort(games, (size_t)count, sizeof *games, newest_first);
    return count;
}

/* Appends "turn 5, North to move" or the like. False, with the reason appended, if the game is over
 * or cannot be read. */
static bool describe(Text *text, EarlierGame game, bool *readable) {
    GameRecord record = {0};
    Error error;
    *readable =
        record_load(slot_path(game.slot, game.file).text, (ReadOptions){0}, &record, &error);
    bool unfinished = *readable && record.result == RESULT_UNFINISHED;
    if (*readable) {
        const TurnState *turn = &game_position(record.game)->turn;
        text_printf(text, "turn %" PRId64 ", %s%s", turn->number,
                    unfinished ? side_title(turn->side) : "finished", unfinished ? " to move" : "");
    } else {
        text_append(text, error.message);
    }
    record_destroy(&record);
    return unfinished;
}

bool autosave_list(PlaySession *session) {
    EarlierGame games[2 * MAX_SLOTS];
    int count = find_earlier_games(&session->autosave, games);
    if (!count)
        return play_say(session, "There is no earlier game.");
    text_append(&session->page, "EARLIER GAMES, newest first (resume N goes on with one)\n");
    for (int index = 0; index < count; index++) {
        text_printf(&session->page, "%3d  %s: ", index + 1,
                    file_base_name(slot_path(games[index].slot, games[index].file).text));
        describe(&session->page, games[index], &(bool){0});
        text_append_char(&session->page, '\n');
    }
    return true;
}

void autosave_offer_resume(PlaySession *session) {
    EarlierGame games[2 * MAX_SLOTS];
    int count = find_earlier_games(&session->autosave, games);
    for (int index = 0; index < count && !session->question.length; index++) {
        Text state = {0};
        bool readable = true;
        if (games[index].file == SLOT_GAME && describe(&state, games[index], &readable)) {
            text_printf(&session->question, "Resume the last game (%s)?", text_string(&state));
            text_printf(&session->pending, "resume %d", index + 1);
        } else if (!readable) {
            play_say(session, "The last game cannot be resumed: %s", text_string(&state));
        }
        text_destroy(&state);
    }
}

bool autosave_resume(PlaySession *session, int number) {
    AutosaveState *state = &session->autosave;
    EarlierGame games[2 * MAX_SLOTS];
    int count = find_earlier_games(state, games);
    if (number > count)
        return play_say(session, count ? "There is no such game; games lists them."
                                       : "There is no earlier game to resume.");
    EarlierGame game = games[number - 1];
    GameRecord record = {0};
    Error error;
    bool done = saved_game_read(session, slot_path(game.slot, game.file).text, 0, &record, &error);
    if (done) {
        play_say(session, number == 1 ? "Resumed the last game." : "Resumed an earlier game.");
        saved_game_continue(session, &record);
    }
    record_destroy(&record);
    if (!done)
        return play_say(session, "Not resumed: %s", error.message);
    /* It goes on in its own slot. Written there first, a previous game changes places with the
     * other. */
    state->holds_game =
        move_to_slot(state, game.slot, &error) == LOCK_TAKEN && game.file == SLOT_GAME;
    state->changed = state->due = !state->holds_game;
    return true;
}
