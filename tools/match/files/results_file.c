#include "tools/match/files/results_file.h"

#include "src/platform/file.h"
#include "tools/common/console.h"
#include "tools/match/files/stored_settings.h"

typedef struct {
    LineReader lines;
    ResultSink sink;
    bool has_games;
    size_t torn_line; /* its number, or 0 */
    int64_t torn_offset;
} ResultsReader;

/* Resuming cuts a torn line off, so in a file without games it must be the start of one of ours. */
static bool is_torn(const ResultsReader *reader, Span text) {
    Span ours = span_of("{\"version\":1,\"game\":");
    return (reader->has_games || span_starts_with(text, ours) || span_starts_with(ours, text)) &&
           results_line_is_torn(text);
}

static bool take_line(ResultsReader *reader, Span text, Error *error) {
    if (reader->torn_line)
        return error_set(error, "line %zu: it is not whole JSON, and not the last line",
                         reader->torn_line);
    SCOPED(GameRecord) record = {0};
    MatchInfo info = {0};
    bool taken = results_read(text, !reader->sink.replay, &record, &info, error);
    if (taken) {
        taken = reader->has_games = reader->sink.take(reader->sink.context, &record, &info, error);
    } else if (is_torn(reader, text)) {
        reader->torn_line = reader->lines.number;
        reader->torn_offset = reader->lines.offset;
        taken = true;
    }
    match_info_destroy(&info);
    return taken || error_prefix(error, "line %zu: ", reader->lines.number);
}

/* A machine that loses power can leave zeros in place of the last write. */
static bool check_end(ResultsReader *reader, Error *error) {
    const LineReader *lines = &reader->lines;
    if (!lines->failed)
        return true;
    if (!lines->undecodable || lines->terminated || !reader->has_games || reader->torn_line)
        return error_set(error, "%s", lines->error.message);
    reader->torn_line = lines->number + 1;
    reader->torn_offset = lines->offset;
    return true;
}

bool results_file_read(const char *path, ResultSink sink, int64_t *torn_offset, Error *error) {
    ResultsReader reader = {.sink = sink, .torn_offset = -1};
    if (!file_open_lines(path, &reader.lines, error))
        return false;
    bool sound = true;
    for (Span line; sound && line_reader_next(&reader.lines, &line);)
        sound = line_is_remark(line) || take_line(&reader, span_trim(line), error);
    sound = sound && check_end(&reader, error);
    line_reader_destroy(&reader.lines);
    if (sound && reader.torn_line)
        console_notice("%s: ignoring line %zu, which was cut short", quote_path(path).text,
                       reader.torn_line);
    *torn_offset = reader.torn_offset;
    return sound || error_prefix(error, "%s: ", quote_path(path).text);
}

static bool merge_game(void *context, GameRecord *record, const MatchInfo *info, Error *error) {
    MergedResults *merged = context;
    if (!merged->settings) {
        if (!stored_settings_read_event(info->settings, &merged->event, error))
            return false;
        merged->settings = json_incref(info->settings);
        scoreboard_init(&merged->scoreboard, &merged->event);
    }
    if (!merged->contents)
        merged->contents = json_incref(info->contents);
    return stored_settings_check(info->settings, merged->settings, merged->path.text, error) &&
           (merged->allow_changes ||
            stored_contents_check(info->contents, merged->contents, &merged->event, error)) &&
           scoreboard_add(&merged->scoreboard, record, info, error);
}

bool results_file_merge(MergedResults *merged, const char *path, Error *error) {
    if (!merged->settings)
        merged->path = quote_path(path);
    return results_file_read(path, (ResultSink){merge_game, merged, false}, &(int64_t){0}, error);
}

void merged_results_destroy(MergedResults *merged) {
    scoreboard_destroy(&merged->scoreboard);
    json_decref(merged->settings);
    json_decref(merged->contents);
}
