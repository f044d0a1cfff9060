#include "tools/compare/input.h"

#include "src/base/line_reader.h"
#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/record/open.h"
#include "src/record/results/result_line.h"
#include "tools/compare/main_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { GAMES_SIZE_LIMIT = 128 * MEBIBYTE };

/* A KFEN string names no rules, so one that these refuse is tried under each preset. */
static bool load_position(const char *path, RuleChoice rules, LoadedGame *loaded, Error *error) {
    bool found = load_game(path, (LoadOptions){.rules = rules, .adopt_rules = true}, loaded, error);
    Error ignored;
    for (int preset = 0; !found && preset < PRESETS; preset++)
        found = load_game(path, (LoadOptions){.rules.preset = (Preset)preset}, loaded, &ignored);
    return found;
}

bool input_read_position(Records *records, const char *source, RuleChoice rules, Error *error) {
    Record *record = records_add(records, 1, error);
    if (!record || span_is(span_of(source), "startpos"))
        return record;
    if (load_is_kfen_string(source))
        return record_set_kfen(record, span_trim(span_of(source)), rules, error);
    LoadedGame loaded;
    if (!load_position(source, rules, &loaded, error))
        return false;
    kfen_write(&record->kfen, game_position(loaded.game));
    loaded_game_destroy(&loaded);
    return !record->kfen.failed || error_set(error, "out of memory");
}

static bool read_document(Records *records, Span text, RuleChoice rules, Error *error) {
    LoadedGame loaded;
    if (!load_game_from_text(text, (LoadOptions){.rules = rules, .adopt_rules = true}, &loaded,
                             error))
        return false;
    Record *record = records_add(records, 1, error);
    bool added = record && record_set_game(record, loaded.game, error);
    loaded_game_destroy(&loaded);
    return added;
}

/* A `position` command or a `history` reply, with any of its keywords left out. */
static bool read_action_line(Record *record, Span line, RuleChoice rules, Error *error) {
    static Pattern start = {.source = "(?i)^(?:(?:position|history)\\s++)?"
                                      "(?:startpos\\b|(?:k?fen\\s++)?([^\\s/]*+/\\S++))?"
                                      "\\s*+(?:moves\\b)?"};
    Match match = {0};
    pattern_take(&start, &line, &match);
    return (!match.groups[1].start || record_set_kfen(record, match.groups[1], rules, error)) &&
           record_add_actions(record, line, error);
}

static bool read_result_line(Record *record, Span text, RuleChoice rules, Error *error) {
    ResultLine line = {0};
    if (!result_line_read(text, &line, error))
        return false;
    bool sound = record_set_kfen(record, span_of(line.opening), rules, error);
    for (size_t turn = 0; sound && turn < line.turn_count; turn++)
        sound = record_add_steps(record, line.turns[turn].actions, (size_t)line.turns[turn].count,
                                 error);
    result_line_destroy(&line);
    return sound;
}

/* A match that was killed, or is still running, may have left its last line unfinished. */
static bool read_lines(Records *records, Span text, RuleChoice rules, Error *error) {
    Span line;
    for (size_t number = 1; span_next_field(&text, '\n', &line); number++) {
        line = span_trim(line);
        bool last = !span_trim(text).length;
        if (line_is_remark(line) || (last && result_line_is_torn(line)))
            continue;
        Record *record = records_add(records, number, error);
        bool json = line.start[0] == '{';
        if (!record || !(json ? read_result_line : read_action_line)(record, line, rules, error))
            return error_prefix(error, "line %zu: ", number);
    }
    return true;
}

static bool read_any_format(Records *records, Span text, RuleChoice rules, Error *error) {
    static Pattern pgn = {.source = "(?m)^[ \\t]*+\\[\\w++[ \\t]++\""};
    static Pattern document = {.source = "(?<!\\\\)\"kfen_version\"\\s*+:"};
    if (pattern_match(&document, text, NULL))
        return read_document(records, text, rules, error);
    if (pattern_match(&pgn, text, NULL))
        return main_lines_read(records, text, rules, error);
    return read_lines(records, text, rules, error);
}

bool input_read_games(Records *records, const char *path, RuleChoice rules, Error *error) {
    bool piped = !strcmp(path, "-");
    const char *name = piped ? "standard input" : path;
    int descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY);
    if (descriptor < 0)
        return error_set_system(error, path, errno);
    Text text = {0};
    bool sound = file_read_stream(descriptor, name, GAMES_SIZE_LIMIT, &text, error);
    if (!piped)
        close(descriptor);
    if (sound && !read_any_format(records, text_span(&text), rules, error))
        sound = error_prefix(error, "%s: ", quote_path(name).text);
    else if (sound && !records->count)
        sound = error_set(error, "%s: there is no game in it", quote_path(name).text);
    text_destroy(&text);
    return sound;
}
