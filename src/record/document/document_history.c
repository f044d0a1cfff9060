#include "src/record/document/document_history.h"

#include "src/notation/kfen.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "src/record/document/document_words.h"

/* Bounds the time that loading takes. */
enum { MAX_REBUILT_TURNS = 10000 };

/* A run of entries: from `first` up to, but without, `end`. */
typedef struct {
    const json_t *entries;
    size_t first, end;
} Log;

typedef struct {
    Square target; /* NO_SQUARE if there was no attack */
    AttackOutcome outcome;
} LoggedAttack;

/* The moves of a turn that stand, in the order in which they were played. */
typedef struct {
    int count;
    Move moves[MOVES_PER_TURN];
    bool took_arsenal[MOVES_PER_TURN];
    bool first_is_retreat;
} LoggedMoves;

Square document_read_square(const json_t *value) {
    int64_t row = 0;
    int64_t column = 0;
    if (json_read_integer(json_member(value, "row"), 0, ROWS - 1, &row) &&
        json_read_integer(json_member(value, "col"), 0, COLUMNS - 1, &column))
        return square_at((int)row, (int)column);
    return NO_SQUARE;
}

static bool log_is_empty(Log log) {
    return log.first == log.end;
}

static json_t *member_of(Log log, size_t entry, const char *key) {
    return json_member(json_array_get(log.entries, entry), key);
}

/* 0 for an entry without one. */
static int64_t number_of(Log log, size_t entry) {
    int64_t number = 0;
    json_read_integer(member_of(log, entry, "turn_number"), 1, MAX_TURN_NUMBER, &number);
    return number;
}

/* Takes a turn's entries off the end of the log, with the undone turns among and after them. The
 * answer ends with the turn's last entry, and is empty if there is none. */
static Log log_take_turn(Log *log, int64_t number) {
    while (!log_is_empty(*log) && number_of(*log, log->end - 1) > number)
        log->end--;
    Log turn = {log->entries, log->end, log->end};
    while (number > 0 && !log_is_empty(*log) && number_of(*log, log->end - 1) >= number)
        turn.first = --log->end;
    return turn;
}

static bool is_of_turn(Log turn, size_t entry) {
    return number_of(turn, entry) == number_of(turn, turn.end - 1);
}

static LoggedAttack attack_of(Log turn, size_t entry) {
    const json_t *attack = member_of(turn, entry, "attack");
    int outcome = json_read_word(json_member(attack, "outcome"), DOCUMENT_OUTCOMES);
    return (LoggedAttack){document_read_square(json_member(attack, "target")),
                          outcome < 0 ? ATTACK_FAIL : (AttackOutcome)outcome};
}

/* The attack in a turn's last entry. */
static LoggedAttack log_attack(Log turn) {
    return log_is_empty(turn) ? (LoggedAttack){NO_SQUARE, ATTACK_FAIL}
                              : attack_of(turn, turn.end - 1);
}

/* A UnitKind, or -1. */
static int kind_of(const json_t *unit) {
    return json_read_word(json_member(unit, "unit_type"), DOCUMENT_UNITS);
}

/* A unit that could not retreat is not the attack's capture, but one at the turn's end. */
static int victim_of(Log turn, size_t entry) {
    const json_t *unit = json_member(member_of(turn, entry, "attack"), "captured_unit");
    if (!unit)
        unit = json_array_get(json_member(member_of(turn, entry, "end_turn"), "captured_units"), 0);
    return kind_of(unit) >= 0 ? kind_of(unit) : kind_of(json_member(unit, "unit"));
}

/* Finds the attack that ended the side's turn and puts back a unit that it destroyed. False if the
 * log does not tell what that unit was. */
static bool log_take_back_attack(Log turn, Side side, Setup *board, Square *target) {
    for (size_t entry = turn.end; entry-- > turn.first;) {
        LoggedAttack attack = attack_of(turn, entry);
        if (!is_of_turn(turn, entry) || attack.target == NO_SQUARE ||
            attack.outcome == ATTACK_FAIL || board->cells[attack.target].occupied)
            continue;
        Cell *cell = &board->cells[attack.target];
        int kind = victim_of(turn, entry);
        if (kind < 0 || cell->terrain == TERRAIN_MOUNTAIN)
            return false;
        *cell = (Cell){cell->terrain, true, (uint8_t)side_other(side), (uint8_t)kind};
        *target = attack.target;
        return true;
    }
    LoggedAttack last = log_attack(turn);
    bool stands = last.target != NO_SQUARE && last.outcome != ATTACK_CAPTURE;
    *target = stands ? last.target : (Square)NO_SQUARE;
    return true;
}

static bool take_back(Move move, bool took_arsenal, Side side, Setup *board, Rules rules) {
    if (kfen_board_take_back(board, rules, side, move))
        return false;
    if (took_arsenal)
        board->cells[move.to].terrain = (uint8_t)terrain_arsenal(side_other(side));
    return true;
}

static bool may_precede(const LoggedMoves *later, Move move) {
    for (int index = 0; index < later->count; index++)
        if (later->moves[index].from == move.to)
            return false;
    return later->count < MOVES_PER_TURN;
}

static void prepend_if_shown(LoggedMoves *moves, const json_t *logged, Side side, Setup *board,
                             Rules rules) {
    Move move = {document_read_square(json_member(logged, "from")),
                 document_read_square(json_member(logged, "to"))};
    if (move.from == NO_SQUARE || move.to == NO_SQUARE || !may_precede(moves, move))
        return;
    Cell end = board->cells[move.to];
    bool took_arsenal =
        json_is_object(json_member(logged, "destroyed_arsenal")) && end.terrain == TERRAIN_PLAIN;
    if ((kind_of(logged) >= 0 && kind_of(logged) != end.kind) ||
        !take_back(move, took_arsenal, side, board, rules))
        return;
    for (int index = moves->count++; index > 0; index--) {
        moves->moves[index] = moves->moves[index - 1];
        moves->took_arsenal[index] = moves->took_arsenal[index - 1];
    }
    moves->moves[0] = move;
    moves->took_arsenal[0] = took_arsenal;
    moves->first_is_retreat = json_is_true(json_member(logged, "was_retreat"));
}

/* The side's moves that the board shows. They are taken from the last to the first, so that each
 * meets the board as it left it. */
static LoggedMoves log_moves(Log turn, Side side, const Setup *board, Rules rules) {
    LoggedMoves moves = {0};
    Setup earlier = *board;
    for (size_t entry = turn.end; entry-- > turn.first;) {
        const json_t *list = is_of_turn(turn, entry) ? member_of(turn, entry, "moves") : NULL;
        for (size_t index = json_array_size(list); index-- > 0;)
            prepend_if_shown(&moves, json_array_get(list, index), side, &earlier, rules);
    }
    return moves;
}

/* The part of the history that is known to lead to the last position. It grows backwards. */
typedef struct {
    Rules rules;
    Log log;          /* what is yet to be read */
    Setup start;      /* the earliest position, as the log has it */
    Setup settled;    /* and as the rules leave it: without a unit that cannot retreat */
    Actions reversed; /* the steps, from the last to the first */
} Tail;

/* A turn, whole or begun, to put before the tail. */
typedef struct {
    Setup board; /* after the moves, with the state of the turn at its start */
    LoggedMoves moves;
    int ending_count;
    Action endings[2]; /* what may have followed the moves, the likelier first */
} Candidate;

/* The unit that the previous turn's attack forced to retreat, if the log is now at that turn. */
static Square forced_retreat(Log log, const TurnState *turn) {
    LoggedAttack attack = log_attack(log_take_turn(&log, turn->number - 1));
    return attack.outcome == ATTACK_RETREAT ? attack.target : (Square)NO_SQUARE;
}

static void find_moves(const Tail *tail, Log entries, Candidate *turn) {
    TurnState *state = &turn->board.turn;
    turn->moves = log_moves(entries, state->side, &turn->board, tail->rules);
    Square first = turn->moves.moves[0].from;
    if (turn->moves.count &&
        (turn->moves.first_is_retreat || first == forced_retreat(tail->log, state)))
        state->must_retreat = first;
}

/* The position after only the first `played` of the turn's moves. */
static Setup position_within(const Candidate *turn, int played, Rules rules) {
    Setup setup = turn->board;
    TurnState *state = &setup.turn;
    for (int index = turn->moves.count - 1; index >= played; index--)
        take_back(turn->moves.moves[index], turn->moves.took_arsenal[index], state->side, &setup,
                  rules);
    for (int index = 0; index < played; index++) {
        Move move = turn->moves.moves[index];
        state->moves[state->move_count++] = move;
        state->attack_spent |=
            turn->moves.took_arsenal[index] && !rules_have(rules, RULE_ARSENAL_ENDS_TURN);
        if (state->must_retreat != NO_SQUARE && !rules_have(rules, RULE_RETREATER_ATTACKS))
            state->retreated = move.to;
        state->must_retreat = NO_SQUARE;
    }
    return setup;
}

static bool try_step(Position *position, Side side, Action step, Turn *steps) {
    if (position->turn.side != side || position_try(position, step))
        return false;
    steps->actions[steps->count++] = step;
    return true;
}

static bool has_reached(const Position *position, const Setup *goal) {
    Setup here;
    position_describe(position, &here);
    return memcmp(here.cells, goal->cells, sizeof here.cells) == 0 &&
           here.turn.number == goal->turn.number && here.turn.battle == goal->turn.battle &&
           here.turn.must_retreat == goal->turn.must_retreat;
}

/* Plays the turn on from a position within it, and lists the steps if they lead to the goal. */
static bool replays(const Candidate *turn, const Position *start, const Setup *goal, Turn *steps) {
    Position position = *start;
    Side side = start->turn.side;
    for (int index = start->turn.move_count; index < turn->moves.count; index++) {
        Move move = turn->moves.moves[index];
        if (!try_step(&position, side, action_move(move.from, move.to), steps))
            return false;
    }
    if (has_reached(&position, goal))
        return true;
    for (int index = 0; index < turn->ending_count; index++) {
        Position ended = position;
        if (!try_step(&ended, side, turn->endings[index], steps))
            continue;
        if (has_reached(&ended, goal))
            return true;
        steps->count--;
    }
    return false;
}

static bool prepend_from(Tail *tail, const Candidate *turn, int played) {
    Setup start = position_within(turn, played, tail->rules);
    Error ignored;
    if (!kfen_board_check(&start, tail->rules, &ignored))
        return false;
    Map map;
    Position position;
    position_init(&position, &map, &start, tail->rules);
    Turn steps = {0};
    if (!replays(turn, &position, &tail->settled, &steps))
        return false;
    while (steps.count)
        actions_append(&tail->reversed, steps.actions[--steps.count]);
    tail->start = start;
    position_describe(&position, &tail->settled);
    return true;
}

/* Prepends as much of the turn's end as replays. True if that is all of it. */
static bool prepend(Tail *tail, const Candidate *turn) {
    for (int played = 0; played <= turn->moves.count; played++)
        if (prepend_from(tail, turn, played))
            return played == 0;
    return false;
}

static bool prepend_finished_turn(Tail *tail, Log entries) {
    Candidate turn = {.board = tail->start};
    Side side = side_other(tail->start.turn.side);
    turn.board.turn = turn_state_begin(side, tail->start.turn.number - 1);
    Square target = NO_SQUARE;
    if (!log_take_back_attack(entries, side, &turn.board, &target))
        return false;
    if (target != NO_SQUARE)
        turn.endings[turn.ending_count++] = action_attack(target);
    turn.endings[turn.ending_count++] = action_plain(ACTION_PASS);
    find_moves(tail, entries, &turn);
    return prepend(tail, &turn);
}

/* Starts the tail at the last position, and prepends the turn that is under way there. */
static bool prepend_open_turn(Tail *tail, const Setup *last) {
    Candidate turn = {.board = *last, .endings = {action_plain(ACTION_ENTER_BATTLE)}};
    TurnState *state = &turn.board.turn;
    turn.ending_count = state->battle;
    state->battle = false;
    Log entries = log_take_turn(&tail->log, state->number);
    if (state->must_retreat == NO_SQUARE) {
        find_moves(tail, entries, &turn);
        Square forced = forced_retreat(tail->log, state);
        if (!turn.moves.count && !last->turn.battle && forced != NO_SQUARE &&
            setup_holds(last, state->side, forced))
            state->must_retreat = forced; /* pykrieg drops it when it saves */
    }
    tail->start = position_within(&turn, turn.moves.count, tail->rules);
    tail->start.turn.battle = last->turn.battle;
    Map map;
    Position position;
    position_init(&position, &map, &tail->start, tail->rules);
    position_describe(&position, &tail->settled);
    return prepend(tail, &turn);
}

/* True if the log was read to its start. */
static bool grow(Tail *tail, const Setup *last) {
    if (!prepend_open_turn(tail, last))
        return false;
    for (int turns = 0; turns < MAX_REBUILT_TURNS; turns++) {
        Log entries = log_take_turn(&tail->log, tail->start.turn.number - 1);
        if (log_is_empty(entries))
            break;
        if (!prepend_finished_turn(tail, entries))
            return false;
    }
    return log_is_empty(tail->log);
}

/* A capture whose victim still stands was undone. */
static bool has_attacked(const Setup *last, Log log) {
    LoggedAttack attack = log_attack(log_take_turn(&log, last->turn.number));
    return last->turn.battle && attack.target != NO_SQUARE &&
           !(attack.outcome == ATTACK_CAPTURE && last->cells[attack.target].occupied);
}

Game *history_rebuild(const Setup *last, Square retreat, const json_t *turn_history, Rules rules,
                      bool *cut, Error *error) {
    Log log = {turn_history, 0, json_array_size(turn_history)};
    Setup settled = *last;
    if (!kfen_board_settle(&settled, has_attacked(last, log), retreat, error)) {
        error_prefix(error, "game_state.pending_retreats: ");
        return NULL;
    }
    Tail tail = {.rules = rules, .log = log};
    *cut = !grow(&tail, &settled);
    Game *game = game_create(&tail.start, rules);
    for (size_t index = tail.reversed.count; index-- > 0;)
        game_play(game, &tail.reversed.items[index], 1, &(Refusal){0});
    actions_destroy(&tail.reversed);
    return game;
}
