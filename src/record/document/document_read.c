#include "src/record/document/document.h"

#include "src/base/json.h"
#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/record/document/document_history.h"
#include "src/record/document/document_words.h"

#include <inttypes.h>

/* What board_info and game_state say, which is always right. */
typedef struct {
    Setup setup;
    Square retreat;
} LastPosition;

static const struct {
    const char *key, *tag;
    bool of_player;
} METADATA[] = {{"game_name", "GameName", false},
                {"event", "Event", false},
                {"north", "White", true},
                {"south", "Black", true},
                {"created_date", "CreatedDate", false}};

enum { METADATA_KEYS = sizeof METADATA / sizeof *METADATA };

const char *document_tag_of_key(Span key) {
    for (int index = 0; index < METADATA_KEYS - 1; index++)
        if (span_is(key, METADATA[index].key))
            return METADATA[index].tag;
    return NULL;
}

bool document_keeps_tag(Span name) {
    for (int index = 0; index < METADATA_KEYS; index++)
        if (span_is(name, METADATA[index].tag))
            return true;
    return span_is(name, "Date") || span_is(name, "Result") || tag_is_binding(name);
}

static bool check_version(const json_t *root, Error *error) {
    static Pattern known = {.source = "^\\s*1(?:\\.\\d++)*+\\s*$"};
    const json_t *version = json_member(root, "kfen_version");
    Span text = json_span(version);
    if (json_is_array(root))
        return error_set(error, "not a KFEN document, but a JSON array; a match's results have one "
                                "object on each line");
    if (!version)
        return error_set(error, "not a KFEN document: kfen_version is missing");
    if (pattern_match(&known, text, NULL) || json_number_value(version) == 1)
        return true;
    return text.length ? error_set(error, "kfen_version is %s, not 1.0", quote_span(text).text)
                       : error_set(error, "kfen_version must be \"1.0\"");
}

static bool check_objects(const json_t *root, Error *error) {
    static const char *const keys[] = {"metadata", "board_info", "game_state", OWN_KEY, NULL};
    for (const char *const *key = keys; *key; key++) {
        const json_t *value = json_member(root, *key);
        if (value && !json_is_object(value))
            return error_set(error, "%s must be an object", *key);
    }
    return true;
}

static bool read_rules(const json_t *own, RuleChoice *rules, Error *error) {
    if (!own)
        return true;
    int64_t version = 0;
    if (!json_read_integer(json_member(own, "version"), 1, INT32_MAX, &version))
        return error_set(error, OWN_KEY ".version must be a whole number from 1");
    if (version > OWN_VERSION)
        return error_set(error, "saved by a newer Marengo: " OWN_KEY ".version is %d, not %d",
                         (int)version, OWN_VERSION);
    const json_t *house = json_member(own, "house_rules");
    if (!rule_text_read_preset(json_span(json_member(own, "rules")), rules, error))
        return error_prefix(error, OWN_KEY ".rules: ");
    if (house && !json_is_string(house))
        return error_set(error, OWN_KEY ".house_rules must be a string");
    return rule_text_read_house_rules(json_span(house), rules, error) ||
           error_prefix(error, OWN_KEY ".house_rules: ");
}

static bool is_absent_or(const json_t *value, int64_t expected) {
    return !value || json_read_integer(value, expected, expected, &expected);
}

static bool read_board(const json_t *info, Rules rules, Setup *setup, Error *error) {
    const json_t *fen = json_member(info, "fen");
    if (!json_is_string(fen))
        return error_set(error, "board_info.fen %s", fen ? "must be a string" : "is missing");
    if (!is_absent_or(json_member(info, "rows"), ROWS) ||
        !is_absent_or(json_member(info, "cols"), COLUMNS))
        return error_set(error, "board_info: rows must be %d and cols %d", ROWS, COLUMNS);
    return kfen_read_rows(json_span(fen), rules, setup, error) ||
           error_prefix(error, "board_info.fen: ");
}

/* 0 for a key that is not there, -1 for an unknown word. */
static int optional_word(const json_t *object, const char *key, const char *const words[]) {
    const json_t *value = json_member(object, key);
    return value ? json_read_word(value, words) : 0;
}

static bool read_retreat(const json_t *retreats, Square *retreat, Error *error) {
    size_t count = json_array_size(retreats);
    *retreat = document_read_square(json_array_get(retreats, 0));
    if (count > 1)
        return error_set(error,
                         "game_state.pending_retreats: more than one retreat cannot be owed");
    if ((retreats && !json_is_array(retreats)) || (count && *retreat == NO_SQUARE))
        return error_set(error, "game_state.pending_retreats must be a list of {row, col}, with "
                                "rows from 0 to 19 and columns from 0 to 24");
    return true;
}

static bool read_state(const json_t *state, LastPosition *last, Error *error) {
    TurnState *turn = &last->setup.turn;
    const json_t *number = json_member(state, "turn_number");
    int side = optional_word(state, "current_player", DOCUMENT_SIDES);
    int phase = optional_word(state, "current_phase", DOCUMENT_PHASES);
    if (number && !json_read_integer(number, 1, MAX_TURN_NUMBER, &turn->number))
        return error_set(error, "game_state.turn_number must be a whole number from 1 to %" PRId64,
                         MAX_TURN_NUMBER);
    if (side < 0)
        return error_set(error, "game_state.current_player must be NORTH or SOUTH");
    if (phase < 0)
        return error_set(error, "game_state.current_phase must be M or B");
    turn->side = (Side)side;
    turn->battle = phase;
    return read_retreat(json_member(state, "pending_retreats"), &last->retreat, error);
}

static bool ends_at(const Game *game, const LastPosition *last) {
    Setup end;
    position_describe(game_position(game), &end);
    const TurnState *turn = &last->setup.turn;
    return memcmp(end.cells, last->setup.cells, sizeof end.cells) == 0 &&
           end.turn.side == turn->side && end.turn.number == turn->number &&
           end.turn.battle == turn->battle && end.turn.must_retreat == last->retreat;
}

/* NULL if there are no such steps, or if someone has since changed the position. */
static Game *replay_own_steps(const json_t *own, const LastPosition *last, Rules rules) {
    Error ignored;
    Span first = json_span(json_member(own, "first_position"));
    Span steps = json_span(json_member(own, "steps"));
    Game *game = kfen_read(first, rules, &ignored);
    if (game && notation_play_steps(game, steps, &ignored) && ends_at(game, last))
        return game;
    game_destroy(game);
    return NULL;
}

static bool read_game(const json_t *root, RuleChoice choice, GameRecord *record, const char **loss,
                      Error *error) {
    Rules rules = rules_of_choice(choice);
    LastPosition last = {0};
    if (!read_board(json_member(root, "board_info"), rules, &last.setup, error) ||
        !read_state(json_member(root, "game_state"), &last, error))
        return false;
    Game *game = replay_own_steps(json_member(root, OWN_KEY), &last, rules);
    if (!game) {
        bool cut = false;
        game = history_rebuild(&last.setup, last.retreat, json_member(root, "turn_history"), rules,
                               &cut, error);
        if (cut)
            *loss = "what is logged before that does not lead to the saved position";
        else if (game && game_step_count(game) && game_first_position(game)->turn.number > 1)
            *loss = "the document logs nothing earlier";
    }
    return game && record_adopt_game(record, game, choice, error);
}

/* A limit that the game has gone on beyond, in another program, no longer holds. */
static bool read_turn_limit(const json_t *own, GameRecord *record, Error *error) {
    const json_t *value = json_member(own, "turn_limit");
    int64_t limit = 0;
    if (value && !json_read_integer(value, 0, MAX_TURN_NUMBER, &limit))
        return error_set(error, OWN_KEY ".turn_limit must be a turn's number");
    const TurnState *last = &game_position(record->game)->turn;
    bool played_on =
        game_step_count(record->game) && last->number + (last->move_count > 0) - 1 > limit;
    record_set_turn_limit(record, played_on ? 0 : limit);
    return true;
}

static bool read_metadata(const json_t *metadata, GameRecord *record, Error *error) {
    Tags *tags = &record->tags;
    const json_t *players = json_member(metadata, "players");
    for (int index = 0; index < METADATA_KEYS; index++) {
        const json_t *object = METADATA[index].of_player ? players : metadata;
        Span value = json_span(json_member(object, METADATA[index].key));
        if (value.length)
            tags_set_span(tags, METADATA[index].tag, value);
    }
    TagDate day = tag_day(tags_get(tags, "CreatedDate"), '.');
    if (*day.text)
        tags_set(tags, "Date", day.text);
    int result = optional_word(metadata, "result", DOCUMENT_RESULTS);
    if (result < 0)
        return error_set(error, "metadata.result must be ONGOING, NORTH_WINS, SOUTH_WINS or DRAW");
    /* Where the board shows a result, it is right. */
    GameResult shown = game_result_of(game_outcome(record->game));
    return record_set_result(record, shown != RESULT_UNFINISHED ? shown : (GameResult)result,
                             error);
}

bool document_read_record(Span json, RuleChoice rules, GameRecord *record, const char **loss,
                          Error *error) {
    JsonFault fault;
    /* As reals, numbers that nothing here needs, such as unit_id, cannot be too large. */
    json_auto_t *root = json_parse(json, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root && !fault.line)
        return error_set(error, "%s", fault.reason.text);
    if (!root)
        return error_set(error, "invalid JSON at line %d, column %d: %s", fault.line, fault.column,
                         fault.reason.text);
    return check_version(root, error) && check_objects(root, error) &&
           read_rules(json_member(root, OWN_KEY), &rules, error) &&
           read_game(root, rules, record, loss, error) &&
           read_turn_limit(json_member(root, OWN_KEY), record, error) &&
           read_metadata(json_member(root, "metadata"), record, error);
}
