#include "src/record/results/results.h"

#include "src/base/json.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/record/builder.h"

#include <limits.h>

void match_info_destroy(MatchInfo *info) {
    json_decref(info->source);
    *info = (MatchInfo){0};
}

void match_info_write_ending(Text *text, const MatchInfo *info, GameResult result,
                             const char *reason) {
    bool fault = ending_is_fault(info->ending);
    if (result == RESULT_DRAW)
        text_append(text, "Draw");
    else
        text_printf(text, "%s %s", (result == RESULT_NORTH_WINS) != fault ? "North" : "South",
                    fault ? "loses" : "wins");
    text_printf(text, " by %s%s%s", reason, *info->detail ? ": " : "", info->detail);
}

void match_info_describe(const MatchInfo *info, GameRecord *record) {
    TagDate day = tag_day(info->date, '.');
    Tags *tags = &record->tags;
    if (*day.text)
        tags_set(tags, "Date", day.text);
    tags_printf(tags, "Round", "%d", info->round);
    tags_printf(tags, "GameNumber", "%d", info->game);
    tags_set(tags, "Termination", ending_termination(info->ending));
    Text ending = {0};
    match_info_write_ending(&ending, info, record->result, ending_words(info->ending).text);
    variation_append(&record->main, (RecordItem){ITEM_COMMENT, .comment = ending.bytes});
}

static json_t *pack_note(TurnNote note) {
    bool centi = note.score_kind == SCORE_CENTI;
    bool mate = note.score_kind == SCORE_MATE;
    return json_pack("{s:o*, s:o*, s:o*, s:o*}", "cp", centi ? json_integer(note.score) : NULL,
                     "mate", mate ? json_integer(note.score) : NULL, "depth",
                     note.depth ? json_integer(note.depth) : NULL, "ms",
                     note.timed ? json_integer(note.milliseconds) : NULL);
}

void results_write(Text *text, const GameRecord *record, const MatchInfo *info) {
    json_t *moves = json_array();
    json_t *notes = json_array();
    for (const RecordItem *item = NULL; (item = variation_next_turn(&record->main, item));) {
        json_add(moves, json_string(notation_turn(&item->turn, ',').text));
        json_add(notes, pack_note(item->note));
    }
    const Tags *tags = &record->tags;
    json_t *object = json_pack(
        "{s:i, s:i, s:i, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:s, s:s, s:s, s:o, s:o, s:O, s:O*}",
        "version", RESULTS_VERSION, "game", info->game, "round", info->round, "north",
        tags_get(tags, "White"), "south", tags_get(tags, "Black"), "result",
        game_result_name(record->result), "reason", ending_name(info->ending), "detail",
        info->detail, "date", info->date, "seed", info->seed, "rules",
        rules_preset_name(record->rules.preset), "house_rules",
        rule_text_house_rules(record->rules).text, "opening", tags_get(tags, "FEN"), "moves", moves,
        "notes", notes, "settings", info->settings, "contents", info->contents);
    json_write(text, object, JSON_COMPACT);
    text_append_char(text, '\n');
}

static bool unpack_note(json_t *object, TurnNote *note, Error *error) {
    int centi = 0;
    int mate = 0;
    json_int_t milliseconds = -1;
    json_error_t failure;
    *note = (TurnNote){0};
    if (json_unpack_ex(object, &failure, 0, "{s?i, s?i, s?i, s?I}", "cp", &centi, "mate", &mate,
                       "depth", &note->depth, "ms", &milliseconds) != 0)
        return error_set(error, "its note: %s", quote(failure.text).text);
    if (json_object_get(object, "mate")) {
        note->score_kind = SCORE_MATE;
        note->score = mate;
    } else if (json_object_get(object, "cp")) {
        note->score_kind = SCORE_CENTI;
        note->score = centi;
    }
    note->timed = milliseconds >= 0;
    note->milliseconds = note->timed ? milliseconds : 0;
    return true;
}

static bool unpack_turn(const json_t *string, Turn *turn, Error *error) {
    return json_is_string(string)
               ? notation_read_turn(span_of(json_string_value(string)), turn, error)
               : error_set(error, "it is not a string");
}

static bool unpack_turns(const json_t *object, GameRecord *record, Error *error) {
    const json_t *moves = json_object_get(object, "moves");
    const json_t *notes = json_object_get(object, "notes");
    if (json_array_size(moves) != json_array_size(notes))
        return error_set(error, "moves and notes are not two arrays of one length");
    RecordBuilder builder;
    builder_init(&builder, record);
    for (size_t index = 0; index < json_array_size(moves); index++) {
        RecordItem item = {.kind = ITEM_TURN};
        if (!unpack_turn(json_array_get(moves, index), &item.turn, error) ||
            !unpack_note(json_array_get(notes, index), &item.note, error))
            return error_prefix(error, "turn %zu: ", index + 1);
        if (!record->game)
            variation_append(&record->main, item);
        else if (builder_play_all(&builder, &item.turn, error))
            builder_last_turn(&builder)->note = item.note;
        else
            return false;
    }
    return true;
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
    return version <= RESULTS_VERSION ||
           error_set(error, "it has version %lld, which needs a newer program", (long long)version);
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

static bool unpack_info(MatchInfo *info, Error *error) {
    const json_t *object = info->source;
    json_int_t game = json_integer_value(json_object_get(object, "game"));
    json_int_t round = json_integer_value(json_object_get(object, "round"));
    if (game < 1 || game > INT_MAX || round < 1 || round > INT_MAX)
        return error_set(error, "its game or its round is out of range");
    info->game = (int)game;
    info->round = (int)round;
    info->seed = (int)json_integer_value(json_object_get(object, "seed"));
    info->detail = json_string_at(object, "detail");
    info->date = json_string_at(object, "date");
    info->settings = json_object_get(object, "settings");
    info->contents = json_object_get(object, "contents");
    return find_ending(json_string_at(object, "reason"), &info->ending, error);
}

static bool unpack_record(const json_t *object, bool unchecked, GameRecord *record, Error *error) {
    const char *name = json_string_at(object, "result");
    GameResult result = RESULT_UNFINISHED;
    RuleChoice rules = {0};
    tags_set(&record->tags, "White", json_string_at(object, "north"));
    tags_set(&record->tags, "Black", json_string_at(object, "south"));
    tags_set(&record->tags, "FEN", json_string_at(object, "opening"));
    if (!game_result_read(span_of(name), &result) || result == RESULT_UNFINISHED)
        return error_set(error, "%s is not a result", quote(name).text);
    return rule_text_read_preset(span_of(json_string_at(object, "rules")), &rules, error) &&
           rule_text_read_house_rules(span_of(json_string_at(object, "house_rules")), &rules,
                                      error) &&
           record_init_from_tags(record, rules, unchecked, error) &&
           unpack_turns(object, record, error) && record_set_result(record, result, error);
}

/* Jansson quotes the text near a fault, which in an old file may be a secret. */
static bool refuse_json(JsonFault *fault, Error *error) {
    char *excerpt = strstr(fault->reason.text, " near '");
    if (excerpt)
        *excerpt = '\0';
    return fault->line ? error_set(error, "it is not JSON: %s, at column %d", fault->reason.text,
                                   fault->column)
                       : error_set(error, "%s", fault->reason.text);
}

bool results_read(Span line, bool unchecked, GameRecord *record, MatchInfo *info, Error *error) {
    JsonFault fault;
    *info = (MatchInfo){.source = json_parse(line, 0, &fault)};
    if (json_is_array(info->source) || span_is(span_trim(line), "["))
        return error_set(error, "it is a JSON array; results have one object on each line");
    if (!info->source)
        return refuse_json(&fault, error);
    if (!check_version(info->source, error) || !check_keys(info->source, error) ||
        !unpack_info(info, error) || !unpack_record(info->source, unchecked, record, error))
        return false;
    match_info_describe(info, record);
    if (!unchecked && info->ending == (Ending)END_TURN_LIMIT)
        record_set_turn_limit(record, game_position(record->game)->turn.number - 1);
    return true;
}

bool results_line_is_torn(Span line) {
    if (!line.length || line.start[0] != '{')
        return false;
    JsonFault fault;
    json_auto_t *whole = json_parse(line, JSON_DISABLE_EOF_CHECK, &fault);
    return !whole && fault.line && (line.start[line.length - 1] != '}' || fault.cut_short);
}
