#include "tools/match/game/match_game.h"

#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/record/builder.h"

#include <inttypes.h>

static void extend(int *streak, bool holds) {
    *streak = holds ? *streak + 1 : 0;
}

static bool resigns(const Adjudicator *adjudicator, Side side) {
    ResignRule rule = adjudicator->resign;
    return rule.turns && adjudicator->losing_turns[side] >= rule.turns &&
           (!rule.two_sided || adjudicator->winning_turns[side_other(side)] >= rule.turns);
}

GameResult adjudicator_judge(Adjudicator *adjudicator, Side mover, TurnNote note) {
    DrawRule draw = adjudicator->draw;
    int decisive = adjudicator->resign.score;
    bool centi = note.score_kind == SCORE_CENTI;
    bool mate = note.score_kind == SCORE_MATE;
    adjudicator->turns++;
    extend(&adjudicator->level_turns,
           centi && note.score >= -draw.score && note.score <= draw.score);
    extend(&adjudicator->losing_turns[mover],
           (centi && note.score <= -decisive) || (mate && note.score < 0));
    extend(&adjudicator->winning_turns[mover],
           (centi && note.score >= decisive) || (mate && note.score > 0));

    for (Side side = NORTH; side <= SOUTH; side++)
        if (resigns(adjudicator, side))
            return game_result_of_win(side_other(side));
    bool drawn = draw.turns && adjudicator->turns >= draw.after &&
                 adjudicator->level_turns >= SIDES * draw.turns;
    return drawn ? RESULT_DRAW : RESULT_UNFINISHED;
}

/* Each step returns false once the game has ended: with a result, or else by a failure. */
typedef struct {
    RecordBuilder builder;
    MatchGame *game;
    Error *error;
    GameResult result;
    GameClock clocks[SIDES];
    Adjudicator adjudicator;
} Referee;

static bool conclude(Referee *referee, GameResult result, Ending ending) {
    referee->result = result;
    referee->game->info.ending = ending;
    return false;
}

/* The game's detail must say what happened. */
static bool forfeit(Referee *referee, Side side, Ending ending) {
    uci_quit(&referee->game->players[side]->client);
    return conclude(referee, game_result_of_win(side_other(side)), ending);
}

/* After a call on the side's client has failed. */
static bool forfeit_by_fault(Referee *referee, Side side) {
    static const Ending endings[] = {
        [FAULT_NONE] = ENDING_REFUSAL,    [FAULT_CRASH] = ENDING_CRASH,
        [FAULT_TIMEOUT] = ENDING_HANG,    [FAULT_FLOOD] = ENDING_FLOOD,
        [FAULT_REFUSAL] = ENDING_REFUSAL, [FAULT_ILLEGAL] = ENDING_ILLEGAL_ACTION};
    const UciClient *client = &referee->game->players[side]->client;
    if (client->fault == FAULT_OURS)
        return false;
    referee->game->detail = client->fault ? client->reason : *referee->error;
    return forfeit(referee, side, endings[client->fault]);
}

/* Puts both armies on the opening's map. Each engine sees only the opening, never the other's army.
 */
static bool deploy_armies(Referee *referee, const Position *opening, Setup *setup) {
    MatchGame *game = referee->game;
    Setup armies[SIDES];
    for (Side side = NORTH; side <= SOUTH; side++) {
        SCOPED(Text) rows = {0};
        if (!player_deploy(game->players[side], opening, side, game->settings->deploy, &rows,
                           referee->error))
            return forfeit_by_fault(referee, side);
        if (!kfen_read_rows(text_span(&rows), opening->rules, &armies[side], &game->detail) ||
            !deployment_check(setup, &armies[side], side, opening->rules, &game->detail)) {
            error_prefix(&game->detail, "its deployment: ");
            return forfeit(referee, side, ENDING_ILLEGAL_ACTION);
        }
    }
    *setup = deployment_join(&armies[NORTH], &armies[SOUTH]);
    return true;
}

static void start_record(Referee *referee, const Setup *first) {
    MatchGame *game = referee->game;
    GameRecord *record = &game->record;
    record_restart(record, first, game->settings->rules);
    record_set_turn_limit(record,
                          settings_last_turn(game->settings, record_first_position(record)));
    for (Side side = NORTH; side <= SOUTH; side++)
        tags_set(&record->tags, tag_of_player(side), game->players[side]->log.name);
    builder_init(&referee->builder, record);
}

/* A game that is forfeited before its first turn is recorded at the opening. */
static bool begin(Referee *referee, const Position *opening) {
    MatchGame *game = referee->game;
    Setup setup;
    position_describe(opening, &setup);
    start_record(referee, &setup);
    /* Deployed armies begin in turn 1. */
    int64_t last_turn =
        game->settings->deploy.on ? game->settings->max_turns : game->record.turn_limit;
    for (Side side = NORTH; side <= SOUTH; side++) {
        Player *player = game->players[side];
        referee->clocks[side] = game_clock_start(&player->engine->time);
        if (!player_begin_game(player, game->info.seed, last_turn, referee->error))
            return forfeit_by_fault(referee, side);
    }
    if (!game->settings->deploy.on)
        return true;
    if (!deploy_armies(referee, opening, &setup))
        return false;
    start_record(referee, &setup);
    return true;
}

static void write_details(Text *text, PgnDetails wanted, const UciSearch *search,
                          const GameClock *clock) {
    const SearchInfo *info = &search->info;
    if (wanted.timeleft && clock->control->base)
        text_printf(text, ", tl=%.3fs", (double)clock->left / 1e6);
    if (wanted.latency)
        text_printf(text, ", latency=%.3fs",
                    ((double)search->elapsed / 1000 - (double)info->milliseconds) / 1000);
    if (wanted.nodes)
        text_printf(text, ", n=%" PRId64, info->nodes);
    if (wanted.seldepth)
        text_printf(text, ", sd=%d", info->selective_depth);
    if (wanted.nps)
        text_printf(text, ", nps=%.0f", (double)info->nodes * 1e6 / (double)(search->elapsed + 1));
    if (wanted.hashfull)
        text_printf(text, ", hashfull=%d", info->hashfull);
}

static bool record_turn(Referee *referee, const UciSearch *search, TurnNote note,
                        const GameClock *clock) {
    if (!builder_play_all(&referee->builder, &search->turn, referee->error))
        return false;
    builder_last_turn(&referee->builder)->note = note;
    SCOPED(Text) details = {0};
    write_details(&details, referee->game->settings->pgn_details, search, clock);
    if (details.length)
        variation_append_comment(&referee->game->record.main,
                                 span_after(text_span(&details), strlen(", ")));
    return true;
}

/* A turn that a fault cuts short is recorded as far as it was legal, but a late one is not. */
static bool play_turn(Referee *referee) {
    MatchGame *game = referee->game;
    Outcome outcome = game_outcome(game->record.game);
    if (outcome_is_over(outcome))
        return conclude(referee, game_result_of(outcome), (Ending)outcome.condition);
    if (atomic_load(game->abandon))
        return false;
    Side mover = game_position(game->record.game)->turn.side;
    Player *player = game->players[mover];
    const UciSearch *search = &player->client.search;
    GameClock *clock = &referee->clocks[mover];
    GoLimits limits = game_clock_limits(referee->clocks, mover);
    int64_t allowed = limits.turn_timeout + limits.answer_timeout;

    bool answered = player_search(player, game->record.game, limits, referee->error);
    bool in_time = game_clock_end_turn(clock, search->elapsed);
    if (answered ? !in_time : allowed && player->client.fault == FAULT_TIMEOUT) {
        error_set(&game->detail, "no answer in the %" PRId64 " ms that it had", allowed);
        return forfeit(referee, mover, ENDING_TIME_FORFEIT);
    }
    TurnNote note = {search->info.score_kind, search->info.score,
                     search->info.score_kind == SCORE_NONE ? 0 : search->info.depth, true,
                     (search->elapsed + 500) / 1000};
    if (search->turn.count && !record_turn(referee, search, note, clock))
        return false;
    if (!answered)
        return forfeit_by_fault(referee, mover);
    GameResult result = adjudicator_judge(&referee->adjudicator, mover, note);
    return result == RESULT_UNFINISHED || outcome_is_over(game_outcome(game->record.game)) ||
           conclude(referee, result,
                    result == RESULT_DRAW ? ENDING_ADJUDICATED_DRAW : ENDING_ADJUDICATED_WIN);
}

bool match_game_play(MatchGame *game, const Position *opening, Error *error) {
    Referee referee = {
        .game = game,
        .error = error,
        .adjudicator = {.draw = game->settings->draw, .resign = game->settings->resign}};
    game->info.detail = game->detail.message;
    for (bool playing = begin(&referee, opening); playing;)
        playing = play_turn(&referee);
    return referee.result != RESULT_UNFINISHED &&
           record_set_result(&game->record, referee.result, error);
}
