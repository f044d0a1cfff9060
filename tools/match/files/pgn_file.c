#include "tools/match/files/pgn_file.h"

#include "src/base/pattern.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "tools/common/console.h"
#include "tools/match/files/results_file.h"

static int engine_of(const Settings *settings, const GameRecord *record, Side side) {
    const char *name = tags_get(&record->tags, tag_of_player(side));
    return name ? event_find_engine(&settings->event, name) : NOBODY;
}

static void note_game(const Settings *settings, const Scoreboard *scoreboard,
                      const GameRecord *record, PgnContents *contents) {
    const char *tag = tags_get(&record->tags, "GameNumber");
    int north = engine_of(settings, record, NORTH);
    int south = engine_of(settings, record, SOUTH);
    int64_t number = 0;
    if (!tag || !number_parse(span_of(tag), 1, event_game_count(&settings->event), &number) ||
        north == NOBODY || south == NOBODY)
        return;
    int game = (int)number - 1;
    contents->shared |= !shard_has_game(settings->shard, &settings->event, game);
    const PlayedGame *played = scoreboard_game(scoreboard, game);
    if (played && !contents->present[game] && played->engines[NORTH] == north &&
        played->engines[SOUTH] == south && played->hash == scoreboard_hash_game(record)) {
        contents->present[game] = true;
        contents->missing--;
    }
}

/* The lines from the last Event tag on, which may itself be cut short. */
typedef struct {
    Text text;
    int64_t offset;
    bool unread;   /* they are too many, or not text */
    bool has_data; /* the file is more than remarks */
} Tail;

/* Passes over the lines without reading the games. */
static Tail read_tail(const char *path) {
    static const char event[] = "[Event ";
    SCOPED(LineReader) lines = {0};
    Tail tail = {.unread = !file_open_lines(path, &lines, &(Error){{0}})};
    for (Span line; !tail.unread && line_reader_next(&lines, &line);) {
        tail.has_data = tail.has_data || !line_is_remark(line);
        if (line.length && (word_after(line.start, event) || word_after(event, line.start))) {
            text_clear(&tail.text);
            tail.offset = lines.offset;
        }
        text_append_span(&tail.text, line);
        text_append_char(&tail.text, '\n');
        tail.unread |= tail.text.length > MEBIBYTE;
    }
    tail.unread |= lines.failed;
    tail.has_data |= tail.unread;
    return tail;
}

static bool is_whole_game(const Tail *tail) {
    SCOPED(GameRecord) record = {0};
    return !tail->unread && record_parse(text_span(&tail->text), (ReadOptions){.unchecked = true},
                                         &record, &(Error){{0}});
}

static bool scan_games(RecordReader *reader, const Settings *settings, const Scoreboard *scoreboard,
                       PgnContents *contents, Error *error) {
    /* Only the last game matters: a comment that it leaves open would swallow the next. */
    for (ReadStatus last = READ_GAME, status; last != READ_FAILED; last = status) {
        SCOPED(GameRecord) record = {0};
        status = record_reader_next(reader, &record, error);
        if (status == READ_GAME)
            note_game(settings, scoreboard, &record, contents);
        if (status == READ_END)
            return last == READ_GAME;
    }
    return false;
}

bool pgn_file_scan(const Settings *settings, const Scoreboard *scoreboard, PgnContents *contents,
                   Error *error) {
    const char *path = settings->pgn.path;
    FileStatus status = path ? file_status(path) : (FileStatus){.kind = FILE_SPECIAL};
    if (status.kind != FILE_REGULAR && status.kind != FILE_MISSING)
        return true;
    *contents = (PgnContents){.size = status.size,
                              .present = heap_zeroed((size_t)scoreboard->size, sizeof(bool)),
                              .missing = scoreboard->played};
    Tail tail = status.size ? read_tail(path) : (Tail){0};
    /* A new match that only adds to a large file need not wait for all its games to be read. */
    bool needs_scan = scoreboard->played || !settings->pgn.append || !is_whole_game(&tail);
    text_destroy(&tail.text);
    if (!tail.has_data)
        return true;
    SCOPED(RecordReader) *reader =
        record_reader_open_file(path, (ReadOptions){.unchecked = true}, error);
    bool sound =
        reader &&
        (reader->format == INPUT_PGN || error_set(error, "%s: it is not PGN", reader->name.text)) &&
        (!needs_scan || scan_games(reader, settings, scoreboard, contents, error));
    return sound || error_prefix(error, "-pgnout cannot add to ");
}

typedef void LimitWriter(Text *text, const TimeControl *control);

/* One tag if the sides agree; else one for each, and "?" in the common one. */
static void tag_limits(GameRecord *record, const Settings *settings, const char *name,
                       LimitWriter *write) {
    Text values[SIDES] = {{0}};
    for (Side side = NORTH; side <= SOUTH; side++)
        write(&values[side], &settings->engines[engine_of(settings, record, side)].time);
    bool same = strcmp(text_string(&values[NORTH]), text_string(&values[SOUTH])) == 0;
    tags_set(&record->tags, name, same ? text_string(&values[NORTH]) : "?");
    for (Side side = NORTH; side <= SOUTH; side++) {
        char own_name[32];
        snprintf(own_name, sizeof own_name, "%s%s", side == NORTH ? "North" : "South", name);
        if (!same)
            tags_set(&record->tags, own_name, text_string(&values[side]));
        text_destroy(&values[side]);
    }
}

static void keep_only_turns(Variation *line) {
    size_t kept = 0;
    for (size_t index = 0; index < line->count; index++) {
        RecordItem item = line->items[index];
        if (item.kind == ITEM_TURN)
            line->items[kept++] = (RecordItem){ITEM_TURN, .turn = item.turn};
        else
            free(item.comment); /* a match's game holds nothing else */
    }
    line->count = kept;
}

static bool write_game(Text *text, const Settings *settings, GameRecord *record, Error *error) {
    if (settings->pgn_details.minimal)
        keep_only_turns(&record->main);
    if (settings->event_name)
        tags_set(&record->tags, "Event", settings->event_name);
    if (settings->site)
        tags_set(&record->tags, "Site", settings->site);
    tag_limits(record, settings, "TimeControl", time_control_write_tag);
    tag_limits(record, settings, "Limits", time_control_write);
    record_set_turn_limit(record, settings_last_turn(settings, record_first_position(record)));
    /* A game is written alike whether it was just played or was read from the results. */
    tags_move_after(&record->tags, "TurnLimit", "FEN");
    return record_write(text, record, RECORD_PGN, error);
}

bool pgn_file_add(AppendFile *file, const Settings *settings, GameRecord *record, Error *error) {
    SCOPED(Text) text = {0};
    return !file->path ||
           (write_game(&text, settings, record, error) && append_file_add(file, &text, error));
}

typedef struct {
    const Settings *settings;
    Span start;
    bool found;
} TornGame;

static bool compare_with_torn(void *context, GameRecord *record, const MatchInfo *info,
                              Error *error) {
    (void)info;
    TornGame *torn = context;
    SCOPED(Text) text = {0};
    bool written = write_game(&text, torn->settings, record, error);
    torn->found |= written && strncmp(text.bytes, torn->start.start, torn->start.length) == 0;
    return written;
}

bool pgn_file_cut_torn_game(const Settings *settings, Error *error) {
    static Pattern ended = {.source = "\\s(?:1-0|0-1|1/2-1/2|\\*)$"};
    const char *path = settings->pgn.path;
    if (!path || file_status(path).kind != FILE_REGULAR)
        return true;
    Tail tail = read_tail(path);
    TornGame torn = {settings, span_trim(text_span(&tail.text)), false};
    bool done =
        tail.unread || !torn.start.length || pattern_match(&ended, torn.start, NULL) ||
        results_file_read(settings->results_path, (ResultSink){compare_with_torn, &torn, true},
                          &(int64_t){0}, error);
    text_destroy(&tail.text);
    if (!done || !torn.found)
        return done;
    console_notice("%s: its last game was cut short, and will be written again",
                   quote_path(path).text);
    AppendFile file;
    done = append_file_open(&file, path, error) && append_file_truncate(&file, tail.offset, error);
    append_file_close(&file);
    return done;
}
