#include "src/record/document/document.h"

#include "src/base/json.h"
#include "src/game/army.h"
#include "src/notation/kfen.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "src/record/document/document_words.h"

/* How many actions pykrieg can undo. */
enum { PYKRIEG_HISTORY = 100 };

typedef struct {
    json_t *entries;
    json_t *entry; /* the last one, which `entries` owns */
    int action_count;
} LogWriter;

static json_t *document_write_square(Square square) {
    return json_pack("{s:i, s:i}", "row", square_row(square), "col", square_column(square));
}

static void begin_turn(LogWriter *writer, const TurnState *turn) {
    writer->entry = json_pack("{s:I, s:s, s:s, s:[], s:n, s:n, s:n}", "turn_number",
                              (json_int_t)turn->number, "player", DOCUMENT_SIDES[turn->side],
                              "phase", "M", "moves", "phase_change", "attack", "end_turn");
    json_add(writer->entries, writer->entry);
}

static void set_action(LogWriter *writer, const char *key, json_t *action) {
    json_put(writer->entry, key, action);
    writer->action_count++;
}

static void add_move(LogWriter *writer, json_t *move) {
    json_add(json_object_get(writer->entry, "moves"), move);
    writer->action_count++;
}

static json_t *describe_arsenal(Square square, Side owner) {
    return json_pack("{s:i, s:i, s:s}", "row", square_row(square), "col", square_column(square),
                     "owner", DOCUMENT_SIDES[owner]);
}

/* The position is the one before the move, or one later in the same turn if it is `made`. */
static json_t *describe_move(const Position *position, Move move, bool made) {
    const TurnState *turn = &position->turn;
    const Army *army = &position->armies[turn->side];
    Side enemy = side_other(turn->side);
    int unit = army_unit_at(army, made ? move.to : move.from);
    bool retreats = made ? turn->retreated == move.to : turn->must_retreat == move.from;
    bool destroys =
        bits_have(army->troops, unit) && position_arsenal_at(position, enemy, move.to) >= 0;
    return json_pack(
        "{s:o, s:o, s:s, s:i, s:b, s:o}", "from", document_write_square(move.from), "to",
        document_write_square(move.to), "unit_type", DOCUMENT_UNITS[army->kind[unit]], "unit_id",
        (int)turn->side * MAX_UNITS + unit + 1, "was_retreat", retreats, "destroyed_arsenal",
        destroys ? describe_arsenal(move.to, enemy) : json_null());
}

/* The captured unit is also one that had to retreat and could not. */
static json_t *describe_attack(const Position *before, const Position *after, Square target) {
    Side defender = after->turn.side;
    UnitInfo unit;
    position_unit_at(before, target, &unit);
    const char *kind = DOCUMENT_UNITS[unit.kind];
    json_t *victim =
        position_holds(after, defender, target)
            ? json_null()
            : json_pack("{s:s, s:s}", "unit_type", kind, "owner", DOCUMENT_SIDES[defender]);
    return json_pack("{s:o, s:s, s:o, s:[]}", "target", document_write_square(target), "outcome",
                     DOCUMENT_OUTCOMES[position_combat(before, target).result - EFFECT_FAIL],
                     "captured_unit", victim, "retreat_positions");
}

static void log_step(LogWriter *writer, Position *position, Action step) {
    Position before = *position;
    position_play(position, step);
    if (step.kind == ACTION_MOVE)
        add_move(writer, describe_move(&before, (Move){step.from, step.to}, false));
    else if (step.kind == ACTION_ATTACK)
        set_action(writer, "attack", describe_attack(&before, position, step.to));
    if (position->turn.number != before.turn.number) {
        set_action(writer, "end_turn", json_pack("{s:[]}", "captured_units"));
        begin_turn(writer, &position->turn);
    }
}

/* `action_count` is as pykrieg counts: each move, attack and end of a turn. */
static json_t *describe_log(const Game *game, int *action_count) {
    const Action *steps = game_steps(game);
    Position position = *game_first_position(game);
    size_t next = 0;
    while (game_position(game)->turn.number - position.turn.number >= MAX_LOGGED_TURNS)
        position_play(&position, steps[next++]);

    LogWriter writer = {.entries = json_array()};
    begin_turn(&writer, &position.turn);
    for (int index = 0; index < position.turn.move_count; index++)
        add_move(&writer, describe_move(&position, position.turn.moves[index], true));
    while (next < game_step_count(game))
        log_step(&writer, &position, steps[next++]);
    if (!writer.action_count)
        json_array_clear(writer.entries);
    *action_count = writer.action_count;
    return writer.entries;
}

static json_t *describe_metadata(const GameRecord *record) {
    const Tags *tags = &record->tags;
    DateText now = clock_format_utc("%Y-%m-%dT%H:%M:%S.000000Z");
    /* The Date tag holds, and CreatedDate adds the time of that day. */
    const char *created = tags_known(tags, "CreatedDate");
    TagDate day = tag_day(tags_get(tags, "Date"), '-');
    if (*day.text && strcmp(day.text, tag_day(created, '-').text) != 0) {
        memcpy(day.text + strlen(day.text), "T00:00:00.000000Z", sizeof "T00:00:00.000000Z");
        created = day.text;
    }
    const char *north = tags_known(tags, "White");
    const char *south = tags_known(tags, "Black");
    json_t *players =
        north || south ? json_pack("{s:s?, s:s?}", "north", north, "south", south) : json_null();
    GameResult shown = game_result_of(game_position(record->game)->outcome);
    return json_pack("{s:s?, s:s, s:s, s:o, s:s?, s:s}", "game_name", tags_known(tags, "GameName"),
                     "save_date", now.text, "created_date", created ? created : now.text, "players",
                     players, "event", tags_known(tags, "Event"), "result",
                     DOCUMENT_RESULTS[shown ? shown : record->result]);
}

static json_t *describe_board(const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    Text rows = {0};
    kfen_board_write(&rows, &setup);
    return json_pack("{s:i, s:i, s:o}", "rows", ROWS, "cols", COLUMNS, "fen",
                     json_take_text(&rows));
}

static json_t *describe_state(const TurnState *turn) {
    json_t *retreats = turn->must_retreat == NO_SQUARE
                           ? json_array()
                           : json_pack("[o]", document_write_square(turn->must_retreat));
    return json_pack("{s:I, s:s, s:s, s:o}", "turn_number", (json_int_t)turn->number,
                     "current_player", DOCUMENT_SIDES[turn->side], "current_phase",
                     DOCUMENT_PHASES[turn->battle], "pending_retreats", retreats);
}

static json_t *describe_own(const GameRecord *record) {
    const Game *game = record->game;
    RuleChoice rules = record->rules;
    Text steps = {0};
    notation_write_actions(&steps, game_steps(game), game_step_count(game), ' ');
    return json_pack("{s:i, s:s, s:s, s:o*, s:s, s:o}", "version", OWN_VERSION, "rules",
                     rules_preset_name(rules.preset), "house_rules",
                     rule_text_house_rules(rules).text, "turn_limit",
                     record->turn_limit ? json_integer(record->turn_limit) : NULL, "first_position",
                     kfen_of(game_first_position(game)).text, "steps", json_take_text(&steps));
}

static json_t *describe_record(const GameRecord *record) {
    const Game *game = record->game;
    const Position *position = game_position(game);
    int action_count = 0;
    json_t *log = describe_log(game, &action_count);
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:{s:i, s:i}, s:o}", "kfen_version", "1.0",
                     "metadata", describe_metadata(record), "board_info", describe_board(position),
                     "game_state", describe_state(&position->turn), "turn_history", log,
                     "undo_redo", "max_history", PYKRIEG_HISTORY, "current_index",
                     int_min(action_count, PYKRIEG_HISTORY), OWN_KEY, describe_own(record));
}

bool document_write_record(Text *text, const GameRecord *record, Error *error) {
    size_t start = text->length;
    /* ASCII reads the same whichever encoding a program assumes. */
    json_write(text, describe_record(record), JSON_INDENT(2) | JSON_ENSURE_ASCII);
    text_append_char(text, '\n');
    return text->length - start <= DOCUMENT_SIZE_LIMIT ||
           error_set(error, "the game would take more than the %d MiB that can be loaded",
                     DOCUMENT_SIZE_LIMIT / MEBIBYTE);
}
