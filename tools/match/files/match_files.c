#include "tools/match/files/match_files.h"

#include "src/base/pattern.h"
#include "src/platform/clock.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "src/record/pgn/pgn_lexer.h"
#include "tools/common/console.h"
#include "tools/match/files/pgn_file.h"
#include "tools/match/files/results_file.h"
#include "tools/match/files/stored_settings.h"

static void add(LogFile *log, Text *lines) {
    Error error;
    if (!atomic_load(&log->broken) && !append_file_add(&log->file, lines, &error) &&
        !atomic_exchange(&log->broken, true))
        console_notice("the log ends here: %s", error.message);
    text_destroy(lines);
}

/* Writes what was held back to the open file. From then on any thread may log. */
static void log_file_release(LogFile *log) {
    add(log, &log->held);
    log->released = true;
}

static void write_line(void *context, LogChannel channel, const char *line) {
    const LogSource *source = context;
    LogFile *log = source->log;
    Text text = {0};
    text_printf(log->released ? &text : &log->held, "%.3f game %d %s %c %s\n",
                (double)(clock_milliseconds() - log->start) / 1000, source->game, source->name,
                (char)channel, line);
    if (log->released)
        add(log, &text);
}

ClientLog log_file_listen(LogSource *source) {
    return (ClientLog){source->log->wanted ? write_line : NULL, source};
}

/* The first line that is no remark. Empty unless the path is that of a file of text. */
static Text read_first_line(const char *path) {
    Text first = {0};
    SCOPED(LineReader) lines = {0};
    if (!path || file_status(path).kind != FILE_REGULAR ||
        !file_open_lines(path, &lines, &(Error){{0}}))
        return first;
    for (Span line; !first.length && line_reader_next(&lines, &line);)
        if (!line_is_remark(line))
            text_append_span(&first, span_trim(line));
    return first;
}

static bool check_log(const char *path, Error *error) {
    /* How results and a KFEN document begin. */
    static Pattern json = {.source = "^\\{\\s*(?:$|\"(?:kfen_)?version\")"};
    SCOPED(Text) first = read_first_line(path);
    bool holds_games = strchr("{;", *text_string(&first))
                           ? pattern_match(&json, text_span(&first), NULL)
                           : pgn_starts_game(text_span(&first));
    /* Games may have a title above them. */
    holds_games = holds_games || (first.length && record_file_has_game(path));
    return !holds_games ||
           error_set(error, "-log would spoil the games in %s", quote_path(path).text);
}

static bool check_output(const Settings *settings, const char *path, Error *error) {
    for (int engine = 0; engine < settings->event.engine_count; engine++)
        if (file_status(path).kind == FILE_REGULAR &&
            file_is_same(path, settings->engines[engine].command))
            return error_set(error, "%s is an engine, and cannot be an output",
                             quote_path(path).text);
    return file_check_writable(path, error);
}

/* `own` are the extensions that suit it, the usual one first. */
static bool check_extension(const char *path, const char *own, Error *error) {
    const char *extension = path ? record_typed_extension(path) : NULL;
    return !extension || span_find(span_of(extension), own) >= 0 ||
           error_set(error, "%s: this file is written as .%.*s, not .%s", quote_path(path).text,
                     (int)strcspn(own, " "), own, extension);
}

/* A match that is resumed keeps the book that it began with. An engine that may have changed keeps
 * its name too, whatever it now calls itself. */
static void follow_first_game(MatchFiles *files, Settings *settings) {
    SCOPED(Text) first = read_first_line(settings->results_path);
    files->first_game = json_loads(text_string(&first), 0, NULL);
    json_t *stored = json_object_get(files->first_game, "settings");
    int book = 0;
    json_unpack(stored, "{s:{s:i}}", "openings", "book", &book);
    settings->openings.generated = !settings->openings.path && book == BOOK_GENERATED;
    for (int index = 0; settings->allow_changes && index < settings->event.engine_count; index++)
        if (!settings->engines[index].name)
            json_unpack(json_array_get(json_object_get(stored, "engines"), index), "{s:s}", "name",
                        &settings->engines[index].name);
}

bool match_files_init(MatchFiles *files, Settings *settings, Error *error) {
    follow_first_game(files, settings);
    files->settings = settings;
    files->log.wanted = settings->log.path;
    files->log.start = clock_milliseconds();
    enum { OUTPUTS = 3 };
    const char *paths[] = {settings->results_path, settings->pgn.path, settings->log.path,
                           settings->openings.path};
    for (size_t first = 0; first < sizeof paths / sizeof *paths; first++)
        for (size_t second = 0; second < first; second++)
            if (file_is_same(paths[first], paths[second]))
                return error_set(error, "%s: one file cannot serve two flags",
                                 quote_path(paths[first]).text);
    for (size_t index = 0; index < OUTPUTS; index++)
        if (paths[index] && !check_output(settings, paths[index], error))
            return false;
    /* Results that exist go on under any name. */
    return check_extension(settings->pgn.path, "pgn", error) &&
           (files->first_game || check_extension(settings->results_path, "jsonl json", error)) &&
           check_log(settings->log.path, error);
}

void match_files_destroy(MatchFiles *files) {
    append_file_close(&files->results);
    append_file_close(&files->pgn);
    append_file_close(&files->log.file);
    text_destroy(&files->log.held);
    json_decref(files->stored_settings);
    json_decref(files->stored_contents);
    json_decref(files->first_game);
}

void match_files_keep_log(MatchFiles *files) {
    Error error;
    if (!files->log.held.length)
        return;
    if (append_file_open(&files->log.file, files->settings->log.path, &error))
        log_file_release(&files->log);
    else
        console_notice("%s", error.message);
}

/* What earlier runs have left. */
typedef struct {
    MatchFiles *files;
    Scoreboard *scoreboard;
    int64_t torn_offset;
    PgnContents pgn;
} EarlierRuns;

static bool take_earlier_game(void *context, GameRecord *record, const MatchInfo *info,
                              Error *error) {
    EarlierRuns *earlier = context;
    const MatchFiles *files = earlier->files;
    return stored_settings_check(info->settings, files->stored_settings, NULL, error) &&
           (files->settings->allow_changes ||
            stored_contents_check(info->contents, files->stored_contents, &files->settings->event,
                                  error)) &&
           scoreboard_add(earlier->scoreboard, record, info, error);
}

static bool open_results(EarlierRuns *earlier, Error *error) {
    AppendFile *file = &earlier->files->results;
    const char *path = earlier->files->settings->results_path;
    if (!append_file_open(file, path, error))
        return false;
    if (!append_file_lock(file))
        return error_set(error, "%s: another match is writing to it", quote_path(path).text);
    return !append_file_size(file) ||
           results_file_read(path, (ResultSink){take_earlier_game, earlier, false},
                             &earlier->torn_offset, error);
}

static bool restore_pgn_game(void *context, GameRecord *record, const MatchInfo *info,
                             Error *error) {
    EarlierRuns *earlier = context;
    if (info->game > earlier->scoreboard->size || earlier->pgn.present[info->game - 1])
        return true;
    earlier->pgn.present[info->game - 1] = true;
    return pgn_file_add(&earlier->files->pgn, earlier->files->settings, record, error);
}

/* append=false must not take what an earlier run or another shard has written. */
static bool begin_pgn(EarlierRuns *earlier, Error *error) {
    MatchFiles *files = earlier->files;
    const Settings *settings = files->settings;
    const PgnContents *contents = &earlier->pgn;
    if (!settings->pgn.append && !earlier->scoreboard->played && !contents->shared &&
        contents->size && contents->size == append_file_size(&files->pgn))
        return append_file_truncate(&files->pgn, 0, error);
    SCOPED(Text) blank_line = {0};
    text_append(&blank_line, "\n");
    bool done = !contents->size || earlier->scoreboard->played > contents->missing ||
                append_file_add(&files->pgn, &blank_line, error);
    if (!done || !contents->missing)
        return done;
    console_notice("%s lacks %d game%s of the results, which will be added",
                   quote_path(settings->pgn.path).text, contents->missing,
                   plural((size_t)contents->missing));
    return results_file_read(settings->results_path, (ResultSink){restore_pgn_game, earlier, true},
                             &(int64_t){0}, error);
}

static bool check_and_open(EarlierRuns *earlier, Error *error) {
    MatchFiles *files = earlier->files;
    const Settings *settings = files->settings;
    bool has_results =
        settings->results_path && file_status(settings->results_path).kind != FILE_MISSING;
    if (has_results && !open_results(earlier, error))
        return false;
    if (earlier->scoreboard->played && !pgn_file_cut_torn_game(settings, error))
        return false;
    bool replaces_pgn = !settings->pgn.append && !earlier->scoreboard->played;
    return (pgn_file_scan(settings, earlier->scoreboard, &earlier->pgn, error) || replaces_pgn) &&
           append_file_open(&files->pgn, settings->pgn.path, error) &&
           append_file_open(&files->log.file, settings->log.path, error) &&
           (has_results || open_results(earlier, error));
}

bool match_files_open(MatchFiles *files, const Openings *openings, Scoreboard *scoreboard,
                      Error *error) {
    const Settings *settings = files->settings;
    files->stored_settings = stored_settings_create(settings, openings);
    files->stored_contents = settings->results_path ? stored_contents_create(settings) : NULL;
    EarlierRuns earlier = {files, scoreboard, -1, {0}};
    bool open = check_and_open(&earlier, error) &&
                (earlier.torn_offset < 0 ||
                 append_file_truncate(&files->results, earlier.torn_offset, error)) &&
                begin_pgn(&earlier, error) &&
                (settings->log.append || scoreboard->played || settings->shard.count > 1 ||
                 append_file_truncate(&files->log.file, 0, error));
    free(earlier.pgn.present);
    if (open)
        log_file_release(&files->log);
    return open;
}

bool match_files_add(MatchFiles *files, GameRecord *record, MatchInfo *info, Error *error) {
    SCOPED(Text) line = {0};
    info->settings = files->stored_settings;
    info->contents = files->stored_contents;
    if (files->results.path)
        results_write(&line, record, info);
    match_info_describe(info, record);
    return append_file_add(&files->results, &line, error) &&
           pgn_file_add(&files->pgn, files->settings, record, error) &&
           append_file_sync(&files->results, error);
}
