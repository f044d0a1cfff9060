/* A match's results file, a game a line. */
#include "tools/record/input/readers.h"

#include "src/notation/kfen.h"
#include "src/record/builder.h"
#include "src/record/results/result_line.h"
#include "src/record/tags.h"

#include <inttypes.h>

static bool set_number(GameRecord *tree, const char *name, int64_t number) {
    Text text = {0};
    text_printf(&text, "%" PRId64, number);
    bool done = !text.failed && record_set_tag(tree, name, text_string(&text));
    text_destroy(&text);
    return done;
}

static bool add_tags(const ResultLine *line, GameRecord *tree) {
    char date[sizeof "2026.01.31"] = {0};
    for (size_t index = 0; index + 1 < sizeof date && line->date[index]; index++)
        date[index] = (char)(line->date[index] == '-' ? '.' : line->date[index]);
    return (!*date || record_set_tag(tree, "Date", date)) &&
           set_number(tree, "Round", line->round) &&
           record_set_tag(tree, "White", line->names[NORTH]) &&
           record_set_tag(tree, "Black", line->names[SOUTH]) &&
           set_number(tree, "GameNumber", line->game) &&
           record_set_tag(tree, "Termination", ending_termination(line->ending));
}

static bool add_ending(const ResultLine *line, GameRecord *tree, Error *error) {
    Text text = {0};
    result_line_write_ending(&text, line);
    bool done = !text.failed && variation_append_comment(&tree->main, text_span(&text));
    text_destroy(&text);
    return done || error_set(error, "out of memory");
}

static bool build(const ResultLine *line, GameRecord *tree, Error *error) {
    if (!add_tags(line, tree))
        return error_set(error, "out of memory");
    tree->rules = line->rules;
    tree->start = kfen_read(span_of(line->opening), rules_of_choice(line->rules), error);
    if (!tree->start)
        return error_prefix(error, "its opening: ");
    RecordBuilder builder;
    builder_init(&builder, tree);
    for (size_t turn = 0; turn < line->turn_count; turn++) {
        for (int index = 0; index < line->turns[turn].count; index++)
            if (!builder_play(&builder, line->turns[turn].actions[index], error))
                return false;
        builder_last_turn(&builder)->note = line->notes[turn];
    }
    if (line->ending == (Ending)END_TURN_LIMIT) {
        tree->turn_limit = builder.now.turn.number - 1;
        if (!set_number(tree, "TurnLimit", tree->turn_limit))
            return error_set(error, "out of memory");
    }
    return builder_finish(&builder, tree, &line->result, error) && add_ending(line, tree, error);
}

ReadStatus results_read(GameSource *source, GameRecord *tree, Error *error) {
    Span text;
    do {
        if (!line_reader_next(&source->stream, &text))
            return READ_END;
    } while (line_is_remark(text));
    source->fault_line = source->stream.number;
    ResultLine line = {0};
    bool sound = false;
    if (result_line_read(text, &line, error)) {
        sound = build(&line, tree, error);
    } else if (source->game_number && !source->stream.terminated && result_line_is_torn(text)) {
        console_notice(source->console, "%s: skipped line %zu, which is unfinished",
                       source->name.text, source->stream.number);
        return READ_END;
    }
    result_line_destroy(&line);
    return sound ? READ_GAME : READ_BAD_GAME;
}
