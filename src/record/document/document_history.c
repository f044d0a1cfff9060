#include "src/record/document/document_history.h"

#include "src/game/legality.h"
#include "src/notation/kfen_board.h"
#include "src/notation/kfen_turn.h"
#include "src/notation/notation.h"

/* The part of the history that is known to lead to the last position. It grows backwards. */
typedef struct {
    Rules rules;
    Log log;          /* what is yet to be read */
    Setup start;      /* the earliest position, as the log has it */
    Setup settled;    /* and as the rules leave it: without a unit that cannot retreat */
    Actions reversed; /* the steps, from the last to the first */
    bool out_of_memory;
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
        log_take_back_move(&turn->moves, index, state->side, &setup, rules);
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
    if (position->turn.side != side || legality_refusal(position, step))
        return false;
    game_kernel(simd_best())->play(position, step);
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
        tail->out_of_memory |= !actions_append(&tail->reversed, steps.actions[--steps.count]);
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

static Game *play_tail(const Tail *tail) {
    Game *game = tail->out_of_memory ? NULL : game_create(&tail->start, tail->rules);
    for (size_t index = tail->reversed.count; game && index-- > 0;) {
        Refusal refusal;
        if (!game_play(game, &tail->reversed.items[index], 1, &refusal)) {
            game_destroy(game);
            return NULL;
        }
    }
    return game;
}

Game *history_rebuild(const Setup *last, Square retreat, Log log, Rules rules, bool *cut,
                      Error *error) {
    Setup settled = *last;
    if (!kfen_turn_settle(&settled, has_attacked(last, log), retreat, error)) {
        error_prefix(error, "game_state.pending_retreats: ");
        return NULL;
    }
    Tail tail = {.rules = rules, .log = log};
    *cut = !grow(&tail, &settled);
    Game *game = play_tail(&tail);
    actions_destroy(&tail.reversed);
    if (!game)
        error_set(error, "out of memory");
    return game;
}
