#include "protocol/input/arguments.h"

#include "protocol/input/words.h"
#include "src/base/pattern.h"
#include "src/notation/notation.h"

bool arguments_debug(Span *rest, Command *command, Error *error) {
    static const char *const states[] = {"on", "off", NULL};
    int state = 0;
    bool valid = words_choice(rest, "debug", states, &state, error);
    command->debug_on = state == 0;
    return valid;
}

bool arguments_set_option(Span *rest, Command *command, Error *error) {
    if (!words_accept(rest, "name"))
        return error_set(error, "Invalid option: %s (the form is setoption name N [value V])",
                         words_left(*rest) ? quote_span(span_trim(*rest)).text : "<empty>");
    Span name;
    words_split(rest, "value", &name);
    return options_read_setting(name, words_take_all(rest), &command->option, error);
}

/* The source ends at its closing quotation mark, or else before the word `moves`. No action holds
 * a dot or a slash, so a `moves` before such a word is part of a path. */
static Span take_source(Span *rest) {
    static Pattern quoted = {.source = "^\\s*([\"'])(.*?)\\1(?=\\s|$)"};
    static Pattern keyword = {.source = "(?i)(?<!\\S)moves(?!\\S)(?!\\s++[^\\s./]*+[./])"};
    Match match;
    if (pattern_take(&quoted, rest, &match))
        return match.groups[2];
    if (!pattern_match(&keyword, *rest, &match))
        return words_take_all(rest);
    Span source = {rest->start, (size_t)(match.groups[0].start - rest->start)};
    *rest = span_after(*rest, source.length);
    return span_trim(source);
}

bool arguments_position(Span *rest, Command *command, Error *error) {
    static const char *const origins[] = {"startpos", "kfen", "fen", NULL};
    PositionArguments *position = &command->position;
    *position = (PositionArguments){span_of(""), span_of("")};
    int origin = 0;
    if (!words_choice(rest, "position", origins, &origin, error))
        return false;
    if (origin > 0) {
        position->source = take_source(rest);
        if (!position->source.length)
            return words_refuse(error, position->source, "kfen takes a file or a KFEN string");
    }
    if (words_accept(rest, "moves"))
        position->moves = words_take_all(rest);
    return true;
}

bool arguments_play(Span *rest, Command *command, Error *error) {
    command->actions = words_take_all(rest);
    return command->actions.length ||
           words_refuse(error, command->actions, "play takes one or more actions");
}

bool arguments_steps(Span *rest, Command *command, Error *error) {
    const char *name = command->kind == COMMAND_UNDO ? "undo" : "redo";
    int64_t steps = 1;
    bool valid = !words_left(*rest) || words_number(rest, name, 0, INT32_MAX, &steps, error);
    command->steps = (size_t)steps;
    return valid;
}

bool arguments_phase(Span *rest, Command *command, Error *error) {
    static const char *const phases[] = {"movement", "battle", NULL};
    if (!words_left(*rest))
        return true;
    int phase = 0;
    bool valid = words_choice(rest, "phase", phases, &phase, error);
    command->kind = COMMAND_SET_PHASE;
    command->battle = phase == 1;
    return valid;
}

static bool take_side(Span *rest, const char *what, Command *command, Error *error) {
    static const char *const sides[] = {[NORTH] = "north", [SOUTH] = "south", NULL};
    int side = 0;
    command->side.given = words_choice(rest, what, sides, &side, error);
    command->side.value = (Side)side;
    return command->side.given;
}

bool arguments_surrender(Span *rest, Command *command, Error *error) {
    command->side.given = false;
    return !words_left(*rest) || take_side(rest, "surrender", command, error);
}

bool arguments_lines(Span *rest, Command *command, Error *error) {
    return take_side(rest, "lines", command, error);
}

bool arguments_meta(Span *rest, Command *command, Error *error) {
    Span key;
    if (!words_next(rest, &key) || !metadata_find_key(key, &command->meta.key))
        return words_refuse(error, key, "meta takes game_name, event, north or south");
    command->meta.text = words_take_all(rest);
    return true;
}

bool arguments_save(Span *rest, Command *command, Error *error) {
    command->path = words_unquote(words_take_all(rest));
    return command->path.length || words_refuse(error, command->path, "save takes a file");
}

bool arguments_query(Span *rest, Command *command, Error *error) {
    static const char *const queries[] = {[QUERY_P1_TURN] = "p1turn",
                                          [QUERY_GAME_OVER] = "gameover",
                                          [QUERY_RESULT] = "result",
                                          NULL};
    int query = 0;
    bool valid = words_choice(rest, "query", queries, &query, error);
    command->query = (Query)query;
    return valid;
}

bool arguments_combat(Span *rest, Command *command, Error *error) {
    Span word;
    if (!words_next(rest, &word))
        return words_refuse(error, word, "combat takes a square");
    return notation_read_square(word, &command->square, error) ||
           words_refuse(error, word, error->message);
}
