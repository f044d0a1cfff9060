#include "src/notation/notation.h"

#include "src/base/pattern.h"

static const char SEPARATORS[] = ", \t\r\n";

static const char *const WORDS[] = {
    [ACTION_PASS] = "pass",
    [ACTION_ENTER_BATTLE] = "battle",
    [ACTION_NORTH_SURRENDERS] = "surrender-north",
    [ACTION_SOUTH_SURRENDERS] = "surrender-south",
    [ACTION_AGREE_DRAW] = "draw",
};

static char *put_square(char *cursor, Square square) {
    int column = square_column(square) + 1;
    if (column >= 10)
        *cursor++ = (char)('0' + column / 10);
    *cursor++ = (char)('0' + column % 10);
    *cursor++ = (char)('A' + square_row(square));
    return cursor;
}

Token notation_square(Square square) {
    Token token = {{0}};
    put_square(token.text, square);
    return token;
}

Token notation_action(Action action) {
    Token token = {{0}};
    if (action.kind == ACTION_MOVE) {
        put_square(put_square(token.text, action.from), action.to);
    } else if (action.kind == ACTION_ATTACK) {
        token.text[0] = 'x';
        put_square(token.text + 1, action.to);
    } else {
        memcpy(token.text, WORDS[action.kind], strlen(WORDS[action.kind]));
    }
    return token;
}

TurnText notation_turn(const Turn *turn, char separator) {
    TurnText text = {{0}};
    for (int index = 0; index < turn->count; index++) {
        Token token = notation_action(turn->actions[index]);
        char *end = text.text + strlen(text.text);
        if (index)
            *end++ = separator;
        memcpy(end, token.text, strlen(token.text));
    }
    return text;
}

void notation_write_actions(Text *text, const Action *actions, size_t count, char separator) {
    for (size_t index = 0; index < count; index++) {
        if (index)
            text_append_char(text, separator);
        text_append(text, notation_action(actions[index]).text);
    }
}

/* Takes digits and a letter. The square is NO_SQUARE if they name none. */
static bool take_square(Span *rest, Square *square) {
    size_t digits = 0;
    int column = 0;
    for (; digits < rest->length && rest->start[digits] >= '0' && rest->start[digits] <= '9';
         digits++)
        column = int_min(10 * column + rest->start[digits] - '0', COLUMNS + 1);
    int row = digits && digits < rest->length ? (rest->start[digits] | ('a' - 'A')) - 'a' : -1;
    if (row < 0 || row > 'z' - 'a')
        return false;
    *square = column && column <= COLUMNS && row < ROWS ? square_at(row, column - 1) : NO_SQUARE;
    *rest = span_after(*rest, digits + 1);
    return true;
}

static bool refuse_off_board(Error *error) {
    return error_set(error, "off the board: columns go from 1 to 25, rows from A to T");
}

bool notation_read_square(Span token, Square *square, Error *error) {
    static Pattern letter_first = {.source = "(?i)^[A-Z]\\d++$"};
    Span rest = token;
    Square named = NO_SQUARE;
    if (take_square(&rest, &named) && !rest.length) {
        if (named == NO_SQUARE)
            return refuse_off_board(error);
        *square = named;
        return true;
    }
    if (pattern_match(&letter_first, token, NULL))
        return error_set(error, "a letter-first square is ambiguous: write the column number, "
                                "then the row letter, as in 4H");
    return error_set(error, "a square is a column number, then a row letter, as in 4H");
}

/* A move or an attack, whose squares may be off the board. */
static bool take_move_or_attack(Span *rest, Action *action) {
    bool attacks = rest->length && (rest->start[0] == 'x' || rest->start[0] == 'X');
    *action = action_plain(attacks ? ACTION_ATTACK : ACTION_MOVE);
    if (attacks)
        *rest = span_after(*rest, 1);
    return (attacks || take_square(rest, &action->from)) && take_square(rest, &action->to);
}

static bool is_on_board(Action action) {
    return action.to != NO_SQUARE && (action.kind == ACTION_ATTACK || action.from != NO_SQUARE);
}

size_t notation_scan_action(Span text, Action *action) {
    Span rest = text;
    if (take_move_or_attack(&rest, action))
        return is_on_board(*action) ? text.length - rest.length : 0;
    Span pass = span_of(WORDS[ACTION_PASS]);
    *action = action_plain(ACTION_PASS);
    return span_starts_with(text, pass) ? pass.length : 0;
}

bool notation_explain_form(Span token, Error *error) {
    static Pattern letter_first = {.source = "(?i)^(?:x|[A-Z]\\d++-?)?[A-Z]\\d++$"};
    if (pattern_match(&letter_first, token, NULL))
        return error_set(error, "a letter-first square is ambiguous: write the column number, "
                                "then the row letter, as in 6G7H or x7H");
    return error_set(error, "an action is a move such as 6G7H, an attack such as x7H, or pass");
}

/* Takes the kinds of step up to `last_kind`. */
static bool read_step(Span token, ActionKind last_kind, Action *action, Error *error) {
    Span rest = token;
    if (take_move_or_attack(&rest, action) && !rest.length)
        return is_on_board(*action) || refuse_off_board(error);
    for (ActionKind kind = ACTION_PASS; kind <= last_kind; kind++) {
        if (span_is(token, WORDS[kind])) {
            *action = action_plain(kind);
            return true;
        }
    }
    return notation_explain_form(token, error);
}

bool notation_read_action(Span token, Action *action, Error *error) {
    return read_step(token, ACTION_PASS, action, error);
}

void notation_write_moves(Text *text, const Action *steps, size_t count) {
    const char *separator = " moves ";
    for (size_t index = 0; index < count; index++) {
        if (steps[index].kind > ACTION_PASS)
            continue;
        text_append(text, separator);
        text_append(text, notation_action(steps[index]).text);
        separator = " ";
    }
}

void actions_destroy(Actions *actions) {
    free(actions->items);
    *actions = (Actions){0};
}

void actions_append(Actions *actions, Action action) {
    actions->items =
        array_reserve(actions->items, &actions->capacity, actions->count + 1, sizeof action);
    actions->items[actions->count++] = action;
}

static bool refuse(Span token, size_t index, const char *reason, Error *error) {
    return error_set(error, "Invalid move: %s (action %zu: %s)", quote_span(token).text, index + 1,
                     reason);
}

static bool read_steps(Span list, ActionKind last_kind, Actions *actions, Error *error) {
    Span token;
    for (size_t index = 0; span_next_word(&list, SEPARATORS, &token); index++) {
        Action action = action_plain(ACTION_PASS);
        if (!read_step(token, last_kind, &action, error))
            return refuse(token, index, error->message, error);
        actions_append(actions, action);
    }
    return true;
}

bool notation_read_turn(Span list, Turn *turn, Error *error) {
    Span rest = list;
    turn->count = 0;
    for (Span token; span_next_word(&rest, SEPARATORS, &token); turn->count++) {
        if (turn->count > MOVES_PER_TURN)
            return refuse(token, (size_t)turn->count, "the turn has ended", error);
        if (!notation_read_action(token, &turn->actions[turn->count], error))
            return refuse(token, (size_t)turn->count, error->message, error);
    }
    return turn->count ||
           error_set(error, "Invalid move: %s (it names no action)", quote_span(list).text);
}

bool notation_explain_refusal(Span list, Refusal refusal, Error *error) {
    Span token = list;
    for (size_t index = 0; index <= refusal.index; index++)
        span_next_word(&list, SEPARATORS, &token);
    return refuse(token, refusal.index, refusal.reason, error);
}

static bool play_steps(Game *game, Span list, ActionKind last_kind, Error *error) {
    SCOPED(Actions) actions = {0};
    Refusal refusal;
    return read_steps(list, last_kind, &actions, error) &&
           (game_play(game, actions.items, actions.count, &refusal) ||
            notation_explain_refusal(list, refusal, error));
}

bool notation_play(Game *game, Span list, Error *error) {
    return play_steps(game, list, ACTION_PASS, error);
}

bool notation_play_steps(Game *game, Span list, Error *error) {
    return play_steps(game, list, ACTION_AGREE_DRAW, error);
}
