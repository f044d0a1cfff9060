#include "tools/play/game/autosave.h"

#include "tools/play/game/saved_games.h"

#include <inttypes.h>

enum { LISTED_GAMES = 200 };

static bool open_folder(AutosaveState *state, Error *error) {
    if (state->folder.path || game_folder_init(&state->folder, NULL, error))
        return true;
    game_folder_destroy(&state->folder);
    return false;
}

bool autosave_write(PlaySession *session) {
    AutosaveState *state = &session->autosave;
    state->due = false;
    if (!state->changed)
        return true;
    GameRecord record = {0};
    Error error;
    state->changed = !open_folder(state, &error) || !saved_game_record(session, &record, &error) ||
                     !game_folder_keep(&state->folder, &state->kept, &record, &error);
    record_destroy(&record);
    return !state->changed || play_say(session, "No autosave: %s", error.message);
}

void autosave_write_if_due(PlaySession *session) {
    if (session->autosave.due)
        autosave_write(session);
}

/* All but the present one. Returns how many there are; the caller frees them. */
static size_t find_other_games(PlaySession *session, FolderEntry **games) {
    AutosaveState *state = &session->autosave;
    size_t count = 0;
    size_t others = 0;
    Error error;
    *games = NULL;
    if (!open_folder(state, &error) || !game_folder_list(&state->folder, games, &count, &error))
        play_say(session, "%s.", error.message);
    for (size_t index = 0; index < count; index++)
        if (strcmp((*games)[index].id, state->kept.id) != 0)
            (*games)[others++] = (*games)[index];
    return others;
}

static bool load(PlaySession *session, const FolderEntry *entry, GameRecord *record,
                 Revision *revision, Error *error) {
    return game_folder_load(&session->autosave.folder, entry->id, record, revision, error) &&
           (record->game || error_set(error, "the game has been deleted"));
}

/* "turn 5, North to move" or the like. */
static void write_state(Text *text, const GameRecord *record) {
    const TurnState *turn = &game_position(record->game)->turn;
    text_printf(text, "turn %" PRId64 ", ", turn->number);
    if (record->result == RESULT_UNFINISHED)
        text_printf(text, "%s to move", side_title(turn->side));
    else
        text_append(text, "finished");
}

static void write_entry(Text *text, PlaySession *session, const FolderEntry *entry) {
    GameRecord record = {0};
    Error error;
    if (load(session, entry, &record, &(Revision){""}, &error)) {
        text_printf(text, "%s against %s, ", quote(tags_get(&record.tags, "White")).text,
                    quote(tags_get(&record.tags, "Black")).text);
        write_state(text, &record);
    } else {
        text_append(text, error.message);
    }
    record_destroy(&record);
}

bool autosave_list(PlaySession *session) {
    FolderEntry *games;
    size_t count = find_other_games(session, &games);
    if (count)
        text_append(&session->page, "EARLIER GAMES, newest first (resume N goes on with one)\n");
    for (size_t index = 0; index < count && index < LISTED_GAMES; index++) {
        text_printf(&session->page, "%3zu  ", index + 1);
        write_entry(&session->page, session, &games[index]);
        text_append_char(&session->page, '\n');
    }
    if (count > LISTED_GAMES)
        text_printf(&session->page, "and %zu older, which resume takes too\n",
                    count - LISTED_GAMES);
    free(games);
    return count || play_say(session, "There is no earlier game.");
}

void autosave_offer_resume(PlaySession *session) {
    FolderEntry *games;
    GameRecord record = {0};
    Error error;
    if (find_other_games(session, &games) &&
        !load(session, games, &record, &(Revision){""}, &error)) {
        play_say(session, "The last game cannot be resumed: %s", error.message);
    } else if (record.game && record.result == RESULT_UNFINISHED) {
        text_append(&session->question, "Resume the last game (");
        write_state(&session->question, &record);
        text_append(&session->question, ")?");
        text_append(&session->pending, "resume");
    }
    record_destroy(&record);
    free(games);
}

bool autosave_resume(PlaySession *session, int number) {
    FolderEntry *games;
    size_t count = find_other_games(session, &games);
    FolderEntry entry = games && (size_t)number <= count ? games[number - 1] : (FolderEntry){0};
    free(games);
    if (!entry.id[0])
        return play_say(session, count ? "There is no such game; games lists them."
                                       : "There is no earlier game to resume.");
    GameRecord record = {0};
    Error error;
    KeptGame kept;
    memcpy(kept.id, entry.id, sizeof kept.id);
    bool loaded = load(session, &entry, &record, &kept.revision, &error);
    if (loaded) {
        play_say(session, number == 1 ? "Resumed the last game." : "Resumed an earlier game.");
        saved_game_continue(session, &record);
        session->autosave.kept = kept;
    }
    record_destroy(&record);
    return loaded || play_say(session, "Not resumed: %s", error.message);
}
