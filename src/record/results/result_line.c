#include "src/record/results/result_line.h"

#include "src/base/array.h"
#include "src/base/json.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"

#include <limits.h>

void result_line_destroy(ResultLine *line) {
    free(line->turns);
    free(line->notes);
    json_decref(line->source);
    *line = (ResultLine){0};
}

bool result_line_add_turn(ResultLine *line, const Turn *turn, PgnNote note) {
    size_t count = line->turn_count + 1;
    Turn *turns = array_reserve(line->turns, &line->turn_capacity, count, sizeof *turns);
    if (!turns)
        return false;
    line->turns = turns;
    PgnNote *notes = array_reserve(line->notes, &line->note_capacity, count, sizeof *notes);
    if (!notes)
        return false;
    line->notes = notes;
    line->turns[line->turn_count] = *turn;
    line->notes[line->turn_count++] = note;
    return true;
}

void result_line_write_ending(Text *text, const ResultLine *line) {
    bool fault = ending_is_fault(line->ending);
    if (line->result == RESULT_DRAW)
        text_append(text, "Draw");
    else
        text_printf(text, "%s %s", (line->result == RESULT_NORTH_WINS) != fault ? "North" : "South",
                    fault ? "loses" : "wins");
    text_printf(text, " by %s%s%s", ending_name(line->ending), *line->detail ? ": " : "",
                line->detail);
}

static json_t *pack_note(PgnNote note) {
    bool centi = note.score_kind == PGN_CENTI;
    bool mate = note.score_kind == PGN_MATE;
    return json_pack("{s:o*, s:o*, s:o*, s:o*}", "cp", centi ? json_integer(note.score) : NULL,
                     "mate", mate ? json_integer(note.score) : NULL, "depth",
                     note.depth ? json_integer(note.depth) : NULL, "ms",
                     note.timed ? json_integer(note.milliseconds) : NULL);
}

static bool pack_turns(const ResultLine *line, json_t *moves, json_t *notes) {
    Text token = {0};
    bool packed = true;
    for (size_t index = 0; packed && index < line->turn_count; index++) {
        const Turn *turn = &line->turns[index];
        text_clear(&token);
        notation_write_actions(&token, turn->actions, (size_t)turn->count, ',');
        packed = !token.failed &&
                 json_array_append_new(moves, json_string(text_string(&token))) == 0 &&
                 json_array_append_new(notes, pack_note(line->notes[index])) == 0;
    }
    text_destroy(&token);
    return packed;
}

static json_t *pack(const ResultLine *line) {
    Text house_rules = {0};
    rule_text_write_house_rules(&house_rules, line->rules);
    json_t *moves = json_array();
    json_t *notes = json_array();
    json_t *object = NULL;
    if (!house_rules.failed && pack_turns(line, moves, notes))
        object = json_pack(
            "{s:i, s:i, s:i, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:s, s:s, s:s, s:O, s:O, s:O}",
            "version", RESULT_LINE_VERSION, "game", line->game, "round", line->round, "north",
            line->names[NORTH], "south", line->names[SOUTH], "result",
            game_result_name(line->result), "reason", ending_name(line->ending), "detail",
            line->detail, "date", line->date, "seed", line->seed, "rules",
            rules_preset_name(line->rules.preset), "house_rules", text_string(&house_rules),
            "opening", line->opening, "moves", moves, "notes", notes, "settings", line->settings);
    json_decref(moves);
    json_decref(notes);
    text_destroy(&house_rules);
    return object;
}

void result_line_write(Text *text, const ResultLine *line) {
    json_t *object = pack(line);
    char *json = json_dumps(object, JSON_COMPACT);
    if (json)
        text_printf(text, "%s\n", json);
    else
        text->failed = true;
    free(json);
    json_decref(object);
}

static bool unpack_note(json_t *object, PgnNote *note, Error *error) {
    int centi = 0;
    int mate = 0;
    json_int_t milliseconds = -1;
    json_error_t failure;
    *note = (PgnNote){0};
    if (json_unpack_ex(object, &failure, 0, "{s?i, s?i, s?i, s?I}", "cp", &centi, "mate", &mate,
                       "depth", &note->depth, "ms", &milliseconds) != 0)
        return error_set(error, "its note: %s", quote(failure.text).text);
    if (json_object_get(object, "mate")) {
        note->score_kind = PGN_MATE;
        note->score = mate;
    } else if (json_object_get(object, "cp")) {
        note->score_kind = PGN_CENTI;
        note->score = centi;
    }
    note->timed = milliseconds >= 0;
    note->milliseconds = note->timed ? milliseconds : 0;
    return true;
}

static bool unpack_turn(const json_t *string, Turn *turn, Error *error) {
    if (!json_is_string(string))
        return error_set(error, "it is not a string");
    Span rest = span_of(json_string_value(string));
    turn->count = 0;
    for (Span token; span_next_word(&rest, ",", &token); turn->count++) {
        if (turn->count > MOVES_PER_TURN)
            return error_set(error, "it has too many actions");
        if (!notation_read_action(token, &turn->actions[turn->count], error))
            return error_prefix(error, "%s: ", quote_span(token).text);
    }
    return turn->count || error_set(error, "it has no action");
}

static bool unpack_turns(const json_t *moves, const json_t *notes, ResultLine *line, Error *error) {
    if (json_array_size(moves) != json_array_size(notes))
        return error_set(error, "moves and notes are not two arrays of one length");
    for (size_t index = 0; index < json_array_size(moves); index++) {
        Turn turn;
        PgnNote note;
        if (!unpack_turn(json_array_get(moves, index), &turn, error) ||
            !unpack_note(json_array_get(notes, index), &note, error))
            return error_prefix(error, "turn %zu: ", index + 1);
        if (!result_line_add_turn(line, &turn, note))
            return error_set(error, "out of memory");
    }
    return true;
}

static bool find_result(const char *name, GameResult *result, Error *error) {
    for (*result = RESULT_NORTH_WINS; *result <= RESULT_DRAW; ++*result)
        if (strcmp(name, game_result_name(*result)) == 0)
            return true;
    return error_set(error, "%s is not a result", quote(name).text);
}

static bool find_ending(const char *name, Ending *ending, Error *error) {
    for (*ending = ENDING_BY_RULES_FIRST; *ending < ENDINGS; ++*ending)
        if (strcmp(name, ending_name(*ending)) == 0)
            return true;
    return error_set(error, "%s is not a reason for a game to end", quote(name).text);
}

static bool check_version(const json_t *object, Error *error) {
    json_int_t version = json_integer_value(json_object_get(object, "version"));
    if (version < 1 && json_object_get(object, "version"))
        return error_set(error, "its key \"version\" is not a whole number from 1");
    if (version < 1)
        return error_set(error, "it is not a game's result: it has no version");
    return version <= RESULT_LINE_VERSION ||
           error_set(error, "it has version %" JSON_INTEGER_FORMAT ", which needs a newer program",
                     version);
}

/* Jansson's own message about a wrong type would not name the key. */
static bool check_keys(const json_t *object, Error *error) {
    static const struct {
        const char *keys, *form;
        json_type type;
    } forms[] = {{"game round seed", "a whole number", JSON_INTEGER},
                 {"north south result reason detail date rules house_rules opening", "a string",
                  JSON_STRING},
                 {"moves notes", "an array", JSON_ARRAY},
                 {"settings", "an object", JSON_OBJECT}};
    for (size_t index = 0; index < sizeof forms / sizeof *forms; index++) {
        Span rest = span_of(forms[index].keys);
        for (Span key; span_next_word(&rest, " ", &key);) {
            const json_t *value = json_object_get(object, quote_span(key).text);
            if (!value || json_typeof(value) != forms[index].type)
                return error_set(error, "its key \"%s\" %s%s", quote_span(key).text,
                                 value ? "is not " : "is missing", value ? forms[index].form : "");
        }
    }
    return true;
}

static bool unpack(ResultLine *line, Error *error) {
    json_int_t game;
    json_int_t round;
    const char *result;
    const char *reason;
    const char *preset;
    const char *house_rules;
    json_t *moves;
    json_t *notes;
    json_error_t failure;
    if (json_unpack_ex(
            line->source, &failure, 0,
            "{s:I, s:I, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:s, s:s, s:s, s:o, s:o, s:o}", "game",
            &game, "round", &round, "north", &line->names[NORTH], "south", &line->names[SOUTH],
            "result", &result, "reason", &reason, "detail", &line->detail, "date", &line->date,
            "seed", &line->seed, "rules", &preset, "house_rules", &house_rules, "opening",
            &line->opening, "moves", &moves, "notes", &notes, "settings", &line->settings) != 0)
        return error_set(error, "%s", quote(failure.text).text);
    if (game < 1 || game > INT_MAX || round < 1 || round > INT_MAX)
        return error_set(error, "its game or its round is out of range");
    line->game = (int)game;
    line->round = (int)round;
    return find_result(result, &line->result, error) && find_ending(reason, &line->ending, error) &&
           rule_text_read_preset(span_of(preset), &line->rules, error) &&
           rule_text_read_house_rules(span_of(house_rules), &line->rules, error) &&
           unpack_turns(moves, notes, line, error);
}

bool result_line_read(Span text, ResultLine *line, Error *error) {
    JsonFault fault;
    *line = (ResultLine){.source = json_parse(text, 0, &fault)};
    if (!line->source)
        return error_set(error, "%s%s", fault.line ? "it is not JSON: " : "", fault.reason.text);
    if (check_version(line->source, error) && check_keys(line->source, error) &&
        unpack(line, error))
        return true;
    result_line_destroy(line);
    return false;
}

bool result_line_is_torn(Span text) {
    if (!text.length || text.start[0] != '{')
        return false;
    JsonFault fault;
    json_t *whole = json_parse(text, JSON_DISABLE_EOF_CHECK, &fault);
    bool torn = !whole && fault.line && (text.start[text.length - 1] != '}' || fault.cut_short);
    json_decref(whole);
    return torn;
}
