#include "tools/play/game/saved_games.h"

#include "src/base/pattern.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"

#include <inttypes.h>

/* Saved games depend on these forms: "Player", "Engine, level 3", "Engine, level 3 (for NAME)". */
static const char PERSON[] = "Player";
#define ENGINE_NAME "Engine, level "

/* Whether the name is the engine's. `person` becomes the name of whoever plays that side otherwise,
 * and may be empty. */
static bool read_name(const char *name, int64_t *level, Span *person) {
    static Pattern form = {.source = "^" ENGINE_NAME "(\\d+)(?: \\(for (.+)\\))?$"};
    Match match;
    *person = span_of(name && strcmp(name, PERSON) != 0 ? name : "");
    if (!pattern_match(&form, *person, &match) ||
        !number_parse(match.groups[1], 0, STRONGEST_LEVEL, level))
        return false;
    *person = match.groups[2];
    return true;
}

/* PGN's own tags for it, which the browser board goes by. A document keeps only the names. */
static const char *const TYPE_TAGS[SIDES] = {"WhiteType", "BlackType"};

static bool is_typed_as_program(const Tags *tags, Side side) {
    const char *type = tags_get(tags, TYPE_TAGS[side]);
    return type && span_is(span_of(type), "program");
}

static void write_player(PlaySession *session, Side side) {
    Tags *tags = &session->record.tags;
    Span person;
    bool is_person = play_is_person(session, side);
    bool named = read_name(tags_known(tags, tag_of_player(side)), &(int64_t){0}, &person);
    /* The board names the engine in its own way. */
    if (!named && is_typed_as_program(tags, side))
        person.length = 0;
    if (is_person)
        tags_set_span(tags, tag_of_player(side), person.length ? person : span_of(PERSON));
    else if (person.length)
        tags_printf(tags, tag_of_player(side), ENGINE_NAME "%d (for %.*s)", session->level,
                    (int)person.length, person.start);
    else
        tags_printf(tags, tag_of_player(side), ENGINE_NAME "%d", session->level);
    tags_set(tags, TYPE_TAGS[side], is_person ? "human" : "program");
    if (!is_person)
        tags_printf(tags, "Level", "%d", session->level);
}

/* Fills an empty record with the game and its players. The caller destroys it. */
static bool saved_game_record(PlaySession *session, GameRecord *record, Error *error) {
    write_player(session, NORTH);
    write_player(session, SOUTH);
    return record_of_game(record, session->game, session->record.rules, &session->record, error);
}

SaveStatus saved_game_write(PlaySession *session, const char *path, bool overwrite, Error *error) {
    RecordFormat format = RECORD_DOCUMENT;
    SCOPED(GameRecord) record = {0};
    if (!record_format_of_path(path, &format, error) || !saved_game_record(session, &record, error))
        return SAVE_FAILED;
    return record_save(path, &record, format,
                       (SaveOptions){.overwrite = overwrite, .seen = &session->seen}, error);
}

static void add_remark(void *session, const char *message) {
    play_say(session, "%s.", message);
}

static bool read_numbered(PlaySession *session, RecordReader *reader, int number,
                          GameRecord *record, Error *error) {
    record_reader_seek(reader, number);
    ReadStatus status = record_reader_next(reader, record, error);
    int64_t count = reader->game_number;
    if (status == READ_END)
        return error_set(error, "%s has only %" PRId64 " game%s", reader->name.text, count,
                         plural((size_t)count));
    if (status == READ_GAME && !number && record_reader_skip(reader))
        play_say(session, "This is the first of the file's games; load FILE N opens another.");
    return status == READ_GAME;
}

bool saved_game_read(PlaySession *session, const char *source, int number, GameRecord *record,
                     Error *error) {
    ReadOptions options = {.rules = session->record.rules,
                           .fixed_rules = !session->game && session->options->rules_given,
                           .notice = add_remark,
                           .context = session};
    /* Standard input carries the commands, and a pipe may never end. */
    if (file_status(source).kind != FILE_REGULAR || strcmp(source, "-") == 0)
        return record_load(source, options, record, error);
    SCOPED(RecordReader) *reader = record_reader_open(source, options, error);
    bool done = reader && read_numbered(session, reader, number, record, error);
    seen_files_add(&session->seen, source);
    return done;
}

void saved_game_continue(PlaySession *session, GameRecord *record) {
    unsigned people = session->people;
    int64_t level = session->level;
    /* A side without a name is played as before. */
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *name = tags_known(&record->tags, tag_of_player(side));
        bool is_engine = read_name(name, &level, &(Span){0});
        if (!is_engine && is_typed_as_program(&record->tags, side)) {
            const char *tag = tags_get(&record->tags, "Level");
            number_parse(span_of(tag ? tag : ""), 0, STRONGEST_LEVEL, &level);
            is_engine = true;
        }
        if (name || is_engine)
            people = is_engine ? people & ~bit((int)side) : people | bit((int)side);
    }
    bool to_two_people =
        !session->options->people_given && people == PEOPLE_BOTH && session->people != people;
    if (!session->options->people_given)
        session->people = (People)people;
    if (!session->options->level_given)
        session->level = (int)level;
    play_replace_game(session, record);
    play_introduce(session);
    if (to_two_people)
        play_say(session, "To play the engine, type side north.");
}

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
    SCOPED(GameRecord) record = {0};
    Error error;
    state->changed = !open_folder(state, &error) || !saved_game_record(session, &record, &error) ||
                     !game_folder_keep(&state->folder, &state->kept, &record, &error);
    return !state->changed || play_say(session, "No autosave: %s", error.message);
}

void autosave_write_if_due(PlaySession *session) {
    if (session->autosave.due)
        autosave_write(session);
}

/* All but the present one. */
static GameList find_other_games(PlaySession *session) {
    AutosaveState *state = &session->autosave;
    GameList games = {0};
    Error error;
    if (!open_folder(state, &error) || !game_folder_list(&state->folder, &games, &error))
        play_say(session, "%s.", error.message);
    size_t others = 0;
    for (size_t index = 0; index < games.count; index++)
        if (strcmp(games.entries[index].id, state->kept.id) != 0)
            games.entries[others++] = games.entries[index];
    games.count = others;
    return games;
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
    SCOPED(GameRecord) record = {0};
    Error error;
    if (load(session, entry, &record, &(Revision){""}, &error)) {
        text_printf(text, "%s against %s, ", quote(tags_get(&record.tags, "White")).text,
                    quote(tags_get(&record.tags, "Black")).text);
        write_state(text, &record);
    } else {
        text_append(text, error.message);
    }
}

bool autosave_list(PlaySession *session) {
    SCOPED(GameList) games = find_other_games(session);
    if (games.count)
        text_append(&session->page, "EARLIER GAMES, newest first (resume N goes on with one)\n");
    for (size_t index = 0; index < games.count && index < LISTED_GAMES; index++) {
        text_printf(&session->page, "%3zu  ", index + 1);
        write_entry(&session->page, session, &games.entries[index]);
        text_append_char(&session->page, '\n');
    }
    if (games.count > LISTED_GAMES)
        text_printf(&session->page, "and %zu older, which resume takes too\n",
                    games.count - LISTED_GAMES);
    return games.count || play_say(session, "There is no earlier game.");
}

void autosave_offer_resume(PlaySession *session) {
    SCOPED(GameList) games = find_other_games(session);
    SCOPED(GameRecord) record = {0};
    Error error;
    if (games.count && !load(session, games.entries, &record, &(Revision){""}, &error)) {
        play_say(session, "The last game cannot be resumed: %s", error.message);
    } else if (record.game && record.result == RESULT_UNFINISHED) {
        text_append(&session->question, "Resume the last game (");
        write_state(&session->question, &record);
        text_append(&session->question, ")?");
        text_append(&session->pending, "resume");
    }
}

bool autosave_resume(PlaySession *session, int number) {
    SCOPED(GameList) games = find_other_games(session);
    if (!games.entries || (size_t)number > games.count)
        return play_say(session, games.count ? "There is no such game; games lists them."
                                             : "There is no earlier game to resume.");
    const FolderEntry *entry = &games.entries[number - 1];
    SCOPED(GameRecord) record = {0};
    Error error;
    KeptGame kept;
    memcpy(kept.id, entry->id, sizeof kept.id);
    if (!load(session, entry, &record, &kept.revision, &error))
        return play_say(session, "Not resumed: %s", error.message);
    play_say(session, number == 1 ? "Resumed the last game." : "Resumed an earlier game.");
    saved_game_continue(session, &record);
    session->autosave.kept = kept;
    return true;
}
