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

bool saved_game_record(PlaySession *session, GameRecord *record, Error *error) {
    write_player(session, NORTH);
    write_player(session, SOUTH);
    return record_of_game(record, session->game, session->record.rules, &session->record, error);
}

SaveStatus saved_game_write(PlaySession *session, const char *path, bool overwrite, Error *error) {
    RecordFormat format = RECORD_DOCUMENT;
    GameRecord record = {0};
    SaveStatus status = SAVE_FAILED;
    if (record_format_of_path(path, &format, error) && saved_game_record(session, &record, error))
        status = record_save(path, &record, format,
                             (SaveOptions){.overwrite = overwrite, .seen = &session->seen}, error);
    record_destroy(&record);
    return status;
}

static void add_remark(void *session, const char *message) {
    play_say(session, "%s.", message);
}

static bool read_numbered(PlaySession *session, RecordReader *reader, int number,
                          GameRecord *record, Error *error) {
    for (int skipped = 1; skipped < number && record_reader_skip(reader); skipped++)
        continue;
    ReadStatus status = record_reader_next(reader, record, error);
    int64_t count = record_reader_game_number(reader);
    if (status == READ_END)
        return error_set(error, "%s has only %" PRId64 " game%s", record_reader_name(reader), count,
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
    RecordReader *reader = record_reader_open(source, options, error);
    bool done = reader && read_numbered(session, reader, number, record, error);
    record_reader_close(reader);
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
