#include "src/record/document/document_log_write.h"

#include "src/game/army.h"
#include "src/record/document/document_json.h"

typedef struct {
    json_t *entries;
    json_t *entry; /* the last one, which `entries` owns */
    int action_count;
    bool failed;
} Writer;

static void begin_turn(Writer *writer, const TurnState *turn) {
    json_t *entry = json_pack("{s:I, s:s, s:s, s:[], s:n, s:n, s:n}", "turn_number",
                              (json_int_t)turn->number, "player", DOCUMENT_SIDES[turn->side],
                              "phase", "M", "moves", "phase_change", "attack", "end_turn");
    writer->failed |= json_array_append_new(writer->entries, entry) != 0;
    writer->entry = writer->failed ? NULL : entry;
}

/* These take over the action, which is NULL if it could not be made. */
static void set_action(Writer *writer, const char *key, json_t *action) {
    writer->failed |= json_object_set_new(writer->entry, key, action) != 0;
    writer->action_count++;
}

static void add_move(Writer *writer, json_t *move) {
    writer->failed |= json_array_append_new(json_object_get(writer->entry, "moves"), move) != 0;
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

static AttackOutcome outcome_of(const Position *position, Square target) {
    Combat combat;
    game_kernel(simd_best())->assess_combat(position, target, &combat);
    int margin = combat.attack - combat.defense;
    if (margin >= CAPTURE_MARGIN)
        return ATTACK_CAPTURE;
    return margin == RETREAT_MARGIN ? ATTACK_RETREAT : ATTACK_FAIL;
}

/* The captured unit is also one that had to retreat and could not. */
static json_t *describe_attack(const Position *before, const Position *after, Square target) {
    Side defender = after->turn.side;
    const Army *army = &before->armies[defender];
    const char *kind = DOCUMENT_UNITS[army->kind[army_unit_at(army, target)]];
    json_t *victim =
        position_holds(after, defender, target)
            ? json_null()
            : json_pack("{s:s, s:s}", "unit_type", kind, "owner", DOCUMENT_SIDES[defender]);
    return json_pack("{s:o, s:s, s:o, s:[]}", "target", document_write_square(target), "outcome",
                     DOCUMENT_OUTCOMES[outcome_of(before, target)], "captured_unit", victim,
                     "retreat_positions");
}

static void log_step(Writer *writer, Position *position, Action step) {
    Position before = *position;
    game_kernel(simd_best())->play(position, step);
    if (step.kind == ACTION_MOVE)
        add_move(writer, describe_move(&before, (Move){step.from, step.to}, false));
    else if (step.kind == ACTION_ATTACK)
        set_action(writer, "attack", describe_attack(&before, position, step.to));
    if (position->turn.number != before.turn.number) {
        set_action(writer, "end_turn", json_pack("{s:[]}", "captured_units"));
        begin_turn(writer, &position->turn);
    }
}

json_t *log_write(const Game *game, int *action_count) {
    const Action *steps = game_steps(game);
    Position position = *game_first_position(game);
    size_t next = 0;
    while (game_position(game)->turn.number - position.turn.number >= MAX_LOGGED_TURNS)
        game_kernel(simd_best())->play(&position, steps[next++]);

    Writer writer = {.entries = json_array()};
    begin_turn(&writer, &position.turn);
    for (int index = 0; index < position.turn.move_count; index++)
        add_move(&writer, describe_move(&position, position.turn.moves[index], true));
    while (next < game_step_count(game))
        log_step(&writer, &position, steps[next++]);
    if (!writer.action_count)
        json_array_clear(writer.entries);
    *action_count = writer.action_count;
    if (!writer.failed)
        return writer.entries;
    json_decref(writer.entries);
    return NULL;
}
