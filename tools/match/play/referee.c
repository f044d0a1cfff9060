#include "tools/match/play/referee.h"

#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"
#include "tools/match/play/adjudicator.h"
#include "tools/match/play/game_clock.h"

#include <inttypes.h>

typedef struct {
    Bout *bout;
    Error *error;
    BoutState state;
    GameClock clocks[SIDES];
    Adjudicator adjudicator;
    Text position; /* the command that gives the game so far */
    Text go;
    /* The turn under way. */
    Side mover;
    int64_t turn_number;
    Turn turn;
    PgnNote note;
} Referee;

/* The next three end the game, and return false as the steps that call them do. */

static bool fail(Referee *referee, const char *reason) {
    referee->state = BOUT_FAILED;
    return error_set(referee->error, "%s", reason);
}

static bool conclude(Referee *referee, GameResult result, Ending ending) {
    referee->bout->line.result = result;
    referee->bout->line.ending = ending;
    return false;
}

/* The bout's detail must say what happened. */
static bool forfeit(Referee *referee, Side side, Ending ending) {
    player_stop(referee->bout->players[side]);
    return conclude(referee, result_of_loss(side), ending);
}

static bool forfeit_by_client(Referee *referee, Side side) {
    static const Ending endings[] = {[FAULT_CRASH] = ENDING_CRASH,
                                     [FAULT_TIMEOUT] = ENDING_HANG,
                                     [FAULT_FLOOD] = ENDING_FLOOD,
                                     [FAULT_REFUSAL] = ENDING_REFUSAL};
    const Client *client = referee->bout->players[side]->client;
    if (client_fault(client) == FAULT_OURS)
        return fail(referee, client_fault_reason(client));
    error_set(&referee->bout->detail, "%s", client_fault_reason(client));
    return forfeit(referee, side, endings[client_fault(client)]);
}

static bool seat_players(Referee *referee) {
    Bout *bout = referee->bout;
    for (Side side = NORTH; side <= SOUTH; side++) {
        Player *player = bout->players[side];
        referee->clocks[side] = game_clock_start(&player->settings->time);
        PlayerState state =
            player_begin_game(player, bout->line.seed, bout_last_turn(bout), referee->error);
        if (state == PLAYER_UNRUNNABLE)
            return fail(referee, referee->error->message);
        if (state == PLAYER_AT_FAULT)
            return forfeit_by_client(referee, side);
    }
    return true;
}

static bool is_turn_over(const Referee *referee) {
    const Game *game = referee->bout->game;
    return outcome_is_over(game_outcome(game)) ||
           game_position(game)->turn.number != referee->turn_number;
}

/* NULL once the action is played, or else why it may not be. */
static const char *play_action(Referee *referee, Action action) {
    Game *game = referee->bout->game;
    if (is_turn_over(referee))
        return "the turn is already over";
    /* In a list of moves this would imply a pass; from an engine it is a move out of turn. */
    if (action.kind == ACTION_MOVE &&
        position_holds(game_position(game), side_other(referee->mover), action.from))
        return "the unit is the other side's";
    Refusal refusal;
    if (!game_play(game, &action, 1, &refusal))
        return refusal.reason;
    text_printf(&referee->position, "%s %s", game_step_count(game) == 1 ? " moves" : "",
                notation_action(action).text);
    referee->turn.actions[referee->turn.count++] = action;
    return NULL;
}

static bool play_answer(Referee *referee, Span answer) {
    Bout *bout = referee->bout;
    /* Protocol 1.0 has no word for a pass, so there an engine with no move left can name none. */
    if (!answer.length && game_position(bout->game)->turn.battle)
        answer = span_of("pass");
    int count = 0;
    for (Span token; span_next_word(&answer, ", \t", &token); count++) {
        Action action;
        Error problem;
        const char *reason = notation_read_action(token, &action, &problem)
                                 ? play_action(referee, action)
                                 : problem.message;
        if (reason) {
            error_set(&bout->detail, "%s (%s)", quote_span(token).text, reason);
            return forfeit(referee, referee->mover, ENDING_ILLEGAL_ACTION);
        }
    }
    if (!count) {
        error_set(&bout->detail, "bestmove named no action, though the game is not over");
        return forfeit(referee, referee->mover, ENDING_ILLEGAL_ACTION);
    }
    if (count > 1 || !is_turn_over(referee))
        bout->players[referee->mover]->answers_actions = count == 1;
    return true;
}

/* The turn's note keeps the last score that came. */
static void take_note(PgnNote *note, const SearchInfo *info) {
    if (info->score_kind == SCORE_NONE)
        return;
    note->score_kind = info->score_kind == SCORE_MATE ? PGN_MATE : PGN_CENTI;
    note->score = info->score;
    note->depth = info->depth;
}

static bool send_go(Referee *referee) {
    Player *player = referee->bout->players[referee->mover];
    const TurnState *turn = &game_position(referee->bout->game)->turn;
    int actions_left = turn->battle ? 1 : MOVES_PER_TURN + 1 - turn->move_count;
    text_clear(&referee->go);
    game_clock_write_go(&referee->go, referee->clocks, referee->mover,
                        player->answers_actions ? actions_left : 1);
    if (referee->position.failed || referee->go.failed)
        return fail(referee, "out of memory");
    client_send(player->client, "%s", text_string(&referee->position));
    client_send(player->client, "%s", text_string(&referee->go));
    return true;
}

/* Asks the mover once, and plays what it answers. */
static bool ask(Referee *referee) {
    Bout *bout = referee->bout;
    Player *player = bout->players[referee->mover];
    GameClock *clock = &referee->clocks[referee->mover];
    if (atomic_load(bout->abandon)) {
        referee->state = BOUT_ABANDONED;
        return false;
    }
    if (!send_go(referee))
        return false;

    bool timed = game_clock_is_running(clock);
    int64_t allowance = game_clock_allowance(clock);
    int64_t start = clock_microseconds();
    int64_t deadline = timed ? (start + allowance) / 1000 + 1 : player_search_deadline(player);
    BestMove best;
    bool answered = client_await_bestmove(player->client, deadline, &best);
    int64_t elapsed = clock_microseconds() - start;
    clock->spent += elapsed;

    if (timed && (answered ? elapsed > allowance : client_fault(player->client) == FAULT_TIMEOUT)) {
        error_set(&bout->detail, "no answer in the %" PRId64 " ms that it had", allowance / 1000);
        return forfeit(referee, referee->mover, ENDING_TIME_FORFEIT);
    }
    if (!answered)
        return forfeit_by_client(referee, referee->mover);
    take_note(&referee->note, &best.info);
    return play_answer(referee, span_of(best.actions));
}

/* A turn that a fault cuts short is recorded as far as it was legal. */
static bool play_turn(Referee *referee) {
    const TurnState *state = &game_position(referee->bout->game)->turn;
    referee->mover = state->side;
    referee->turn_number = state->number;
    referee->turn.count = 0;
    referee->note = (PgnNote){.timed = true};
    bool sound = true;
    while (sound && !is_turn_over(referee))
        sound = ask(referee);
    GameClock *clock = &referee->clocks[referee->mover];
    referee->note.milliseconds = (clock->spent + 500) / 1000;
    game_clock_end_turn(clock);
    if (referee->turn.count &&
        !result_line_add_turn(&referee->bout->line, &referee->turn, referee->note))
        return fail(referee, "out of memory");
    return sound;
}

static bool goes_on(Referee *referee) {
    Outcome outcome = game_outcome(referee->bout->game);
    if (outcome_is_over(outcome))
        return conclude(referee,
                        outcome_is_draw(outcome) ? RESULT_DRAW
                                                 : result_of_loss(side_other(outcome.winner)),
                        (Ending)outcome.condition);
    GameResult result = adjudicator_judge(&referee->adjudicator, referee->mover, referee->note);
    return result == RESULT_UNFINISHED ||
           conclude(referee, result,
                    result == RESULT_DRAW ? ENDING_ADJUDICATED_DRAW : ENDING_ADJUDICATED_WIN);
}

BoutState referee_play(Bout *bout, Error *error) {
    Referee referee = {
        .bout = bout,
        .error = error,
        .state = BOUT_FINISHED,
        .adjudicator = {.draw = bout->settings->draw, .resign = bout->settings->resign}};
    game_set_turn_limit(bout->game, bout_last_turn(bout));
    kfen_write(&bout->opening, game_position(bout->game));
    bout->line.opening = text_string(&bout->opening);
    bout->line.detail = bout->detail.message;
    text_printf(&referee.position, "position kfen %s", bout->line.opening);

    bool playing = bout->opening.failed ? fail(&referee, "out of memory") : seat_players(&referee);
    while (playing)
        playing = play_turn(&referee) && goes_on(&referee);
    text_destroy(&referee.position);
    text_destroy(&referee.go);
    return referee.state;
}

int64_t bout_last_turn(const Bout *bout) {
    int turns = bout->settings->max_turns;
    return turns ? game_first_position(bout->game)->turn.number - 1 + turns : 0;
}

void bout_destroy(Bout *bout) {
    game_destroy(bout->game);
    result_line_destroy(&bout->line);
    text_destroy(&bout->opening);
}
