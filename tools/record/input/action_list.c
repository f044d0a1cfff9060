/* Lists of actions. A line that names a position starts a game, and other lines continue it. */
#include "tools/record/input/readers.h"

#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/record/builder.h"

/* No-break spaces come along when a list is copied from a page. */
static bool next_line(LineReader *stream, Span *line) {
    if (!line_reader_next(stream, line))
        return false;
    char *bytes = stream->line.bytes;
    for (size_t index = 1; index < line->length; index++)
        if (bytes[index - 1] == '\xc2' && bytes[index] == '\xa0')
            bytes[index - 1] = bytes[index] = ' ';
    return true;
}

/* Takes the position off the line, if it names one. `kfen` is empty for startpos. */
static bool take_position(Span *line, Span *kfen) {
    static Pattern position = {.source = "(?i)^\\s*+(?:(?:position|history)\\s++)?"
                                         "(?:startpos\\b|(?:k?fen\\s++)?([^\\s/]*+/\\S++))"};
    Match match = {0};
    bool named = pattern_take(&position, line, &match);
    *kfen = match.groups[1];
    return named;
}

static bool play_line(RecordBuilder *builder, Span line, Error *error) {
    static Pattern skipped = {.source = "(?i)^(?:moves|\\d++\\.++)$"};
    for (Span word; span_next_word(&line, ", \t", &word) && word.start[0] != '#';)
        if (!pattern_match(&skipped, word, NULL) && !builder_play_token(builder, word, error))
            return false;
    return true;
}

static bool start_game(Span line, RuleChoice rules, GameRecord *tree, RecordBuilder *builder,
                       Error *error) {
    Span kfen;
    take_position(&line, &kfen);
    tree->rules = rules;
    error_set(error, "out of memory");
    tree->start =
        kfen.length ? kfen_read(kfen, rules_of_choice(rules), error) : deployment_start_game(rules);
    if (!tree->start)
        return false;
    builder_init(builder, tree);
    return play_line(builder, line, error);
}

bool action_list_read_one(Span line, RuleChoice rules, GameRecord *tree, Error *error) {
    RecordBuilder builder;
    return start_game(line, rules, tree, &builder, error) &&
           builder_finish(&builder, tree, NULL, error);
}

ReadStatus action_list_read(GameSource *source, GameRecord *tree, Error *error) {
    LineReader *stream = &source->stream;
    RecordBuilder builder;
    Span line;
    if (!next_line(stream, &line))
        return READ_END;
    source->fault_line = stream->number;
    bool sound = start_game(line, source->rules, tree, &builder, error);
    while (next_line(stream, &line)) {
        if (line_is_remark(line))
            continue;
        if (take_position(&line, &(Span){0})) {
            line_reader_repeat(stream);
            break;
        }
        if (sound) {
            source->fault_line = stream->number;
            sound = play_line(&builder, line, error);
        }
    }
    return sound && builder_finish(&builder, tree, NULL, error) ? READ_GAME : READ_BAD_GAME;
}
