#include "src/record/document/document_log.h"

#include "src/notation/kfen_turn.h"

Log log_open(const json_t *turn_history) {
    return (Log){turn_history, 0, json_array_size(turn_history)};
}

static json_t *member_of(Log log, size_t entry, const char *key) {
    return document_member(json_array_get(log.entries, entry), key);
}

/* 0 for an entry without one. */
static int64_t number_of(Log log, size_t entry) {
    int64_t number = 0;
    document_read_integer(member_of(log, entry, "turn_number"), 1, MAX_TURN_NUMBER, &number);
    return number;
}

Log log_take_turn(Log *log, int64_t number) {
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
    int outcome = document_read_word(document_member(attack, "outcome"), DOCUMENT_OUTCOMES);
    return (LoggedAttack){document_read_square(document_member(attack, "target")),
                          outcome < 0 ? ATTACK_FAIL : (AttackOutcome)outcome};
}

LoggedAttack log_attack(Log turn) {
    return log_is_empty(turn) ? (LoggedAttack){NO_SQUARE, ATTACK_FAIL}
                              : attack_of(turn, turn.end - 1);
}

/* A UnitKind, or -1. */
static int kind_of(const json_t *unit) {
    return document_read_word(document_member(unit, "unit_type"), DOCUMENT_UNITS);
}

/* A unit that could not retreat is not the attack's capture, but one at the turn's end. */
static int victim_of(Log turn, size_t entry) {
    const json_t *unit = document_member(member_of(turn, entry, "attack"), "captured_unit");
    if (!unit)
        unit = json_array_get(document_member(member_of(turn, entry, "end_turn"), "captured_units"),
                              0);
    return kind_of(unit) >= 0 ? kind_of(unit) : kind_of(document_member(unit, "unit"));
}

bool log_take_back_attack(Log turn, Side side, Setup *board, Square *target) {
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
    if (kfen_turn_take_back(board, rules, side, move))
        return false;
    if (took_arsenal)
        board->cells[move.to].terrain = (uint8_t)terrain_arsenal(side_other(side));
    return true;
}

void log_take_back_move(const LoggedMoves *moves, int index, Side side, Setup *board, Rules rules) {
    take_back(moves->moves[index], moves->took_arsenal[index], side, board, rules);
}

static bool may_precede(const LoggedMoves *later, Move move) {
    for (int index = 0; index < later->count; index++)
        if (later->moves[index].from == move.to)
            return false;
    return later->count < MOVES_PER_TURN;
}

static void prepend_if_shown(LoggedMoves *moves, const json_t *logged, Side side, Setup *board,
                             Rules rules) {
    Move move = {document_read_square(document_member(logged, "from")),
                 document_read_square(document_member(logged, "to"))};
    if (move.from == NO_SQUARE || move.to == NO_SQUARE || !may_precede(moves, move))
        return;
    Cell end = board->cells[move.to];
    bool took_arsenal = json_is_object(document_member(logged, "destroyed_arsenal")) &&
                        end.terrain == TERRAIN_PLAIN;
    if ((kind_of(logged) >= 0 && kind_of(logged) != end.kind) ||
        !take_back(move, took_arsenal, side, board, rules))
        return;
    for (int index = moves->count++; index > 0; index--) {
        moves->moves[index] = moves->moves[index - 1];
        moves->took_arsenal[index] = moves->took_arsenal[index - 1];
    }
    moves->moves[0] = move;
    moves->took_arsenal[0] = took_arsenal;
    moves->first_is_retreat = json_is_true(document_member(logged, "was_retreat"));
}

/* From the last move to the first, so that each meets the board as it left it. */
LoggedMoves log_moves(Log turn, Side side, const Setup *board, Rules rules) {
    LoggedMoves moves = {0};
    Setup earlier = *board;
    for (size_t entry = turn.end; entry-- > turn.first;) {
        const json_t *list = is_of_turn(turn, entry) ? member_of(turn, entry, "moves") : NULL;
        for (size_t index = json_array_size(list); index-- > 0;)
            prepend_if_shown(&moves, json_array_get(list, index), side, &earlier, rules);
    }
    return moves;
}
