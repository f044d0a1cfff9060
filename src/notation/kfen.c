#include "src/notation/kfen.h"

#include "src/base/pattern.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"

#include <inttypes.h>

/* What follows the rows. */
typedef enum {
    FIELD_SIDE,
    FIELD_PHASE,
    FIELD_ACTIONS,
    FIELD_TURN_NUMBER,
    FIELD_RETREATS,
    FIELD_EXTRAS,
    FIELDS
} KfenField;

typedef bool SquareReader(Span token, Square *square, Error *error);

/* Puts the field's name and text before the message. Returns false. */
static bool blame(const Span fields[FIELDS], KfenField field, Error *error) {
    static const char *const names[FIELDS] = {"side",        "phase",    "actions",
                                              "turn number", "retreats", "extras"};
    return error_prefix(error, "%s '%s': ", names[field], quote_span(fields[field]).text);
}

static bool read_side_and_phase(const Span fields[FIELDS], TurnState *turn, Error *error) {
    turn->side = span_is(fields[FIELD_SIDE], "S") ? SOUTH : NORTH;
    turn->battle = span_is(fields[FIELD_PHASE], "B");
    bool has_side = turn->side == SOUTH || span_is(fields[FIELD_SIDE], "N");
    if (has_side && (turn->battle || span_is(fields[FIELD_PHASE], "M")))
        return true;
    error_set(error, "expected %s", has_side ? "M or B" : "N or S");
    return blame(fields, has_side ? FIELD_PHASE : FIELD_SIDE, error);
}

static bool read_letter_first_square(Span token, Square *square, Error *error) {
    static Pattern form = {.source = "(?i)^([A-Y])(\\d++)$"};
    Match match;
    int64_t row = 0;
    if (!pattern_match(&form, token, &match) || !number_parse(match.groups[2], 1, ROWS, &row))
        return error_set(error, "in a KFEN of 23 parts squares go from A1 to Y20; squares such "
                                "as 6G need the turn number and the retreats to follow");
    *square = square_at((int)row - 1, (token.start[0] | ('a' - 'A')) - 'a');
    return true;
}

static bool read_moves(Span field, SquareReader *read_square, Turn *actions, Error *error) {
    static Pattern opening = {.source = "^\\["};
    static Pattern pair = {.source = "^[\\s,]*+\\(\\s*+(\\w++)\\s*+,\\s*+(\\w++)\\s*+\\)"};
    static Pattern closing = {.source = "^[\\s,]*+\\]$"};
    Match match;
    bool opened = pattern_take(&opening, &field, &match);
    while (opened && pattern_take(&pair, &field, &match)) {
        if (actions->count == MOVES_PER_TURN)
            return error_set(error, "a turn has at most %d moves", MOVES_PER_TURN);
        Action *move = &actions->actions[actions->count++];
        *move = action_plain(ACTION_MOVE);
        if (!read_square(match.groups[1], &move->from, error) ||
            !read_square(match.groups[2], &move->to, error))
            return false;
    }
    return (opened && pattern_match(&closing, field, NULL)) ||
           error_set(error, "phase M takes a list of moves, [] or [(from,to),(from,to)]");
}

static bool read_actions(Span field, bool battle, SquareReader *read_square, Turn *actions,
                         Error *error) {
    actions->count = 0;
    if (!battle)
        return read_moves(field, read_square, actions, error);
    if (span_is(field, "[]"))
        return true;
    Action *action = &actions->actions[actions->count++];
    *action = action_plain(span_is(field, "pass") ? ACTION_PASS : ACTION_ATTACK);
    return action->kind == ACTION_PASS || read_square(field, &action->to, error) ||
           error_prefix(error, "phase B takes pass or a square; ");
}

/* Actions that the board already shows. */
static bool read_past_actions(Span field, Rules rules, Setup *setup, bool *attack_made,
                              Error *error) {
    TurnState *turn = &setup->turn;
    Turn actions = {0};
    if (!read_actions(field, turn->battle, notation_read_square, &actions, error))
        return false;
    for (int index = 0; index < actions.count; index++) {
        Action action = actions.actions[index];
        if (action.kind == ACTION_MOVE)
            turn->moves[turn->move_count++] = (Move){action.from, action.to};
        *attack_made = action.kind == ACTION_ATTACK;
        if (*attack_made && setup_holds(setup, turn->side, action.to))
            return error_set(error, "the attacker's own unit stands there");
    }
    return kfen_board_check_moves(setup, rules, error);
}

static bool read_turn_number(Span field, TurnState *turn, Error *error) {
    return number_parse(field, 1, MAX_TURN_NUMBER, &turn->number) ||
           error_set(error, "expected a whole number from 1 to %" PRId64, MAX_TURN_NUMBER);
}

static bool read_retreat(Span field, Square *retreat, Error *error) {
    static Pattern form = {.source = "^\\[\\s*+(?:(\\d++)\\s*+,\\s*+(\\d++)\\s*+)?\\]$"};
    static Pattern several = {.source = "^(?:\\D*+\\d++){4}"};
    Match match;
    if (!pattern_match(&form, field, &match))
        return pattern_match(&several, field, NULL)
                   ? error_set(error, "more than one retreat cannot be owed")
                   : error_set(error, "expected [] or [row,col], counted from 0");
    if (!match.groups[1].start)
        return true;
    int64_t row = 0;
    int64_t column = 0;
    if (!number_parse(match.groups[1], 0, ROWS - 1, &row) ||
        !number_parse(match.groups[2], 0, COLUMNS - 1, &column))
        return error_set(error, "off the board: rows go from 0 to 19, columns from 0 to 24");
    *retreat = square_at((int)row, (int)column);
    return true;
}

static bool may_have_moved(const Setup *setup, Square square) {
    for (int index = 0; index < setup->turn.move_count; index++)
        if (setup->turn.moves[index].to == square)
            return true;
    return setup->turn.battle && setup_holds(setup, setup->turn.side, square);
}

static bool read_extra(Span extra, Rules rules, Setup *setup, Error *error) {
    static Pattern form = {.source = "(?i)^(?:spent|retreated=(.*))$"};
    TurnState *turn = &setup->turn;
    Match match;
    if (!pattern_match(&form, extra, &match))
        return error_set(error, "the extras are spent and retreated=<square>");
    bool spent = !match.groups[1].start;
    RuleSwitch obstacle = spent ? RULE_ARSENAL_ENDS_TURN : RULE_RETREATER_ATTACKS;
    if (rules_have(rules, obstacle))
        return error_set(error, "rules with %s=on have no use for %s", rules_switch_name(obstacle),
                         spent ? "spent" : "retreated");
    if (spent ? turn->attack_spent : turn->retreated != NO_SQUARE)
        return error_set(error, "an extra is given twice");
    turn->attack_spent |= spent;
    if (spent)
        return true;
    return notation_read_square(match.groups[1], &turn->retreated, error) &&
           (may_have_moved(setup, turn->retreated) ||
            error_set(error, "no unit that has moved this turn stands there"));
}

static bool read_extras(Span field, Rules rules, Setup *setup, Error *error) {
    Span extra;
    while (span_next_word(&field, ", ", &extra))
        if (!read_extra(extra, rules, setup, error))
            return false;
    return true;
}

/* The usual form, whose extras may be empty. `setup` has the board, and gets the turn's state. */
static bool read_fields(const Span fields[FIELDS], Rules rules, Setup *setup, Error *error) {
    bool attack_made = false;
    Square retreat = NO_SQUARE;
    if (!read_side_and_phase(fields, &setup->turn, error))
        return false;
    if (!read_past_actions(fields[FIELD_ACTIONS], rules, setup, &attack_made, error))
        return blame(fields, FIELD_ACTIONS, error);
    if (!read_turn_number(fields[FIELD_TURN_NUMBER], &setup->turn, error))
        return blame(fields, FIELD_TURN_NUMBER, error);
    if (!read_extras(fields[FIELD_EXTRAS], rules, setup, error))
        return blame(fields, FIELD_EXTRAS, error);
    if (!read_retreat(fields[FIELD_RETREATS], &retreat, error) ||
        !kfen_board_settle(setup, attack_made, retreat, error))
        return blame(fields, FIELD_RETREATS, error);
    return true;
}

/* The three fields of the KFEN 2.0 text, whose actions are still to be checked and played. */
static bool read_short_fields(const Span fields[FIELDS], Setup *setup, Turn *actions,
                              Error *error) {
    return read_side_and_phase(fields, &setup->turn, error) &&
           (read_actions(fields[FIELD_ACTIONS], setup->turn.battle, read_letter_first_square,
                         actions, error) ||
            blame(fields, FIELD_ACTIONS, error));
}

static void write_moves(Text *text, const TurnState *turn) {
    text_append_char(text, '[');
    for (int index = 0; index < turn->move_count; index++)
        text_printf(text, "%s(%s,%s)", index ? "," : "",
                    notation_square(turn->moves[index].from).text,
                    notation_square(turn->moves[index].to).text);
    text_append_char(text, ']');
}

static void write_fields(Text *text, const TurnState *turn) {
    text_append(text, turn->side == NORTH ? "/N" : "/S");
    text_append(text, turn->battle ? "/B/pass" : "/M/");
    if (!turn->battle)
        write_moves(text, turn);
    text_printf(text, "/%" PRId64 "/[", turn->number);
    if (turn->must_retreat != NO_SQUARE)
        text_printf(text, "%d,%d", square_row(turn->must_retreat),
                    square_column(turn->must_retreat));
    text_append(text, turn->attack_spent ? "]/spent" : "]");
    if (turn->retreated != NO_SQUARE)
        text_printf(text, "%cretreated=%s", turn->attack_spent ? ',' : '/',
                    notation_square(turn->retreated).text);
}

enum { SHORT_PARTS = ROWS + FIELD_TURN_NUMBER, MAX_PARTS = ROWS + FIELDS };

typedef struct {
    size_t count; /* may be more than are kept */
    Span parts[MAX_PARTS];
} Parts;

/* A slash, a line's end, or both together, end a part. */
static Parts split(Span text) {
    Parts split = {0};
    Span line;
    while (span_next_word(&text, "\r\n", &line)) {
        line = span_trim(line);
        if (split.count && line.length && line.start[0] == '/')
            line = span_after(line, 1);
        Span part;
        while (line.length && span_next_field(&line, '/', &part))
            if (split.count++ < MAX_PARTS)
                split.parts[split.count - 1] = span_trim(part);
    }
    return split;
}

static bool read_setup(Span text, Rules rules, Setup *setup, Turn *actions, Error *error) {
    Parts kfen = split(text);
    const Span *fields = &kfen.parts[ROWS];
    bool usual = kfen.count == MAX_PARTS - 1 || kfen.count == MAX_PARTS;
    if (!usual && kfen.count != ROWS && kfen.count != SHORT_PARTS)
        return error_set(error,
                         "it has %zu part%s; expected %d rows, alone or followed by "
                         "side/phase/actions/turn number/retreats",
                         kfen.count, plural(kfen.count), ROWS);
    if (!kfen_board_read(kfen.parts, rules, setup, error))
        return false;
    if (usual)
        return read_fields(fields, rules, setup, error);
    return kfen.count == ROWS || read_short_fields(fields, setup, actions, error);
}

bool kfen_may_go_on(Span text, const Span *line) {
    static Pattern fields[FIELDS] = {
        [FIELD_SIDE] = {.source = "(?i)^[\\s/]*+[NS]\\s*+(?:/|$)"},
        [FIELD_PHASE] = {.source = ""},
        [FIELD_ACTIONS] = {.source = ""},
        [FIELD_TURN_NUMBER] = {.source = "^[\\s/]*+\\d++\\s*+(?:/|$)"},
        [FIELD_RETREATS] = {.source = ""},
        [FIELD_EXTRAS] = {.source = "(?i)^[\\s/]*+(?:spent|retreated)"}};
    size_t count = split(text).count;
    if (count >= MAX_PARTS || !line)
        return count < MAX_PARTS;
    size_t added = split(*line).count;
    if (!added || added >= ROWS)
        return false;
    return count < ROWS || pattern_match(&fields[count - ROWS], *line, NULL);
}

bool kfen_read_rows(Span text, Rules rules, Setup *setup, Error *error) {
    Parts rows = split(text);
    return rows.count == ROWS ? kfen_board_read(rows.parts, rules, setup, error)
                              : error_set(error, "expected %d rows, not %zu", ROWS, rows.count);
}

/* All within the one turn, so no pass is implied. */
static bool play_listed(Game *game, const Turn *actions, Error *error) {
    const Position *position = game_position(game);
    Side mover = position->turn.side;
    for (int index = 0; index < actions->count; index++) {
        const Action *action = &actions->actions[index];
        Refusal refusal = {.reason = position->turn.side == mover
                                         ? legality_refusal(position, *action)
                                         : "the turn is over"};
        if (refusal.reason || !game_play(game, action, 1, &refusal))
            return error_set(error, "Invalid KFEN: actions: number %d (%s) cannot be played: %s",
                             index + 1, notation_action(*action).text, refusal.reason);
    }
    return true;
}

Game *kfen_read(Span text, Rules rules, Error *error) {
    Setup setup;
    Turn actions = {0};
    if (!read_setup(text, rules, &setup, &actions, error)) {
        error_prefix(error, "Invalid KFEN: ");
        return NULL;
    }
    Game *game = game_create(&setup, rules);
    if (play_listed(game, &actions, error))
        return game;
    game_destroy(game);
    return NULL;
}

void kfen_write(Text *text, const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    kfen_board_write(text, &setup);
    write_fields(text, &setup.turn);
}

Kfen kfen_of(const Position *position) {
    SCOPED(Text) text = {0};
    Kfen kfen;
    kfen_write(&text, position);
    memcpy(kfen.text, text.bytes, text.length + 1);
    return kfen;
}
