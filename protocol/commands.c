#include "protocol/commands.h"

#include "protocol/args.h"
#include "protocol/queries.h"
#include "search/base/params.h"
#include "src/base/version.h"
#include "src/book/deployment.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"

#include <inttypes.h>

static bool handle_invalid(Request *request) {
    return error_set(&request->error, "%.*s", (int)request->command->line.length,
                     request->command->line.start);
}

static bool handle_greeting(Request *request) {
    Session *session = request->session;
    session->options.ugi = request->command->kind == COMMAND_UGI;
    text_append(&request->reply, "id name Marengo " MARENGO_VERSION "\n"
                                 "id author the Marengo authors\n");
    options_write(&request->reply, &session->options);
    text_append(&request->reply, session->options.ugi ? "ugiok\n" : "uciok\n");
    return true;
}

static bool handle_debug(Request *request) {
    request->session->debug = request->command->debug_on;
    return true;
}

static bool handle_is_ready(Request *request) {
    text_append(&request->reply, "readyok\n");
    return true;
}

static bool load_net(Session *session, Span name, Error *error) {
    char *path = span_copy(name);
    bool loaded = session_load_net(session, path, error);
    /* The path comes once, as the value, and not again before the cause. */
    Quote shown = quote_path(path);
    size_t length = strlen(shown.text);
    free(path);
    return loaded || args_refuse(error, name,
                                 strncmp(error->message, shown.text, length) == 0
                                     ? error->message + length + strlen(": ")
                                     : error->message);
}

/* The part of setting an option that acts on more than its value, and can fail. */
static bool prepare_option(Session *session, OptionSetting setting, const Options *options,
                           Error *error) {
    switch (setting.id) {
    case OPTION_HASH:
        return searcher_resize_hash(session->searcher, (size_t)setting.number) ||
               error_set(error,
                         "Invalid value: %" PRId64 " (not enough memory; Hash stays %" PRId64 ")",
                         setting.number, session->options.numbers[OPTION_HASH]);
    case OPTION_CLEAR_HASH:
        searcher_clear(session->searcher);
        return true;
    case OPTION_RULES:
    case OPTION_HOUSE_RULES:
        session_restart(session, options->rules);
        return true;
    case OPTION_EVAL_FILE:
        return load_net(session, setting.path, error);
    default:
        if (setting.id >= OPTIONS)
            *param_at((int)setting.id - OPTIONS)->value = (int)setting.number;
        return true;
    }
}

static bool handle_set_option(Request *request) {
    Session *session = request->session;
    const Command *command = request->command;
    Options options = session->options;
    options_apply(&options, command->option);
    if (!prepare_option(session, command->option, &options, &request->error))
        return false;
    session->options = options;
    if (command->option.id == OPTION_SIMD)
        game_set_path(session_edit_game(session), options_path(&options));
    if (command->option.id == OPTION_TURN_LIMIT)
        game_set_turn_limit(session_edit_game(session), command->option.number);
    return true;
}

static bool handle_new_game(Request *request) {
    Session *session = request->session;
    session_restart(session, session->options.rules);
    tags_destroy(&session->source.tags);
    searcher_clear(session->searcher);
    return true;
}

static bool handle_help(Request *request) {
    text_append(&request->reply, "Commands, one a line:\n");
    parser_write_help(&request->reply);
    return true;
}

static bool handle_quit(Request *request) {
    request->session->quitting = true;
    return true;
}

static bool handle_position(Request *request) {
    const Command *command = request->command;
    Text source = {0};
    text_append_span(&source, command->position.source);
    if (command->position.setup >= 0) {
        Setup setup;
        deployment_setup(command->position.setup, &setup);
        kfen_board_write(&source, &setup);
    }
    bool done = session_set_position(request->session, text_string(&source),
                                     command->position.moves, &request->error);
    text_destroy(&source);
    return done;
}

static bool handle_play(Request *request) {
    return notation_play(session_edit_game(request->session), request->command->actions,
                         &request->error);
}

static bool refuse_steps(Error *error, const char *verb, size_t wanted, size_t available) {
    return error_set(error, "Cannot %s %zu %s (%zu to %s)", verb, wanted,
                     wanted == 1 ? "step" : "steps", available, verb);
}

static bool handle_undo(Request *request) {
    Session *session = request->session;
    return game_undo(session_edit_game(session), request->command->steps) ||
           refuse_steps(&request->error, "undo", request->command->steps,
                        game_step_count(session->game));
}

static bool handle_redo(Request *request) {
    Session *session = request->session;
    return game_redo(session_edit_game(session), request->command->steps) ||
           refuse_steps(&request->error, "redo", request->command->steps,
                        game_redo_count(session->game));
}

static bool take_step(Session *session, ActionKind kind, const char *verb, Error *error) {
    Action step = action_plain(kind);
    Refusal refusal;
    return game_play(session_edit_game(session), &step, 1, &refusal) ||
           error_set(error, "Cannot %s (%s)", verb, refusal.reason);
}

static bool handle_set_phase(Request *request) {
    Session *session = request->session;
    bool battle = session_position(session)->turn.battle;
    if (battle && !request->command->battle)
        return error_set(&request->error, "Cannot go back to the movement phase (undo does that)");
    if (!battle && request->command->battle &&
        !take_step(session, ACTION_ENTER_BATTLE, "enter the battle phase", &request->error))
        return false;
    queries_answer(request, COMMAND_PHASE);
    return true;
}

static bool handle_surrender(Request *request) {
    Session *session = request->session;
    Side loser = request->command->side.given ? request->command->side.value
                                              : session_position(session)->turn.side;
    return take_step(session, loser == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS,
                     "surrender", &request->error);
}

static bool handle_draw(Request *request) {
    return take_step(request->session, ACTION_AGREE_DRAW, "draw", &request->error);
}

static bool handle_meta(Request *request) {
    Session *session = request->session;
    /* Loading the same document again has to bring its own text back. */
    if (session->tags_loaded)
        session->memo.current = false;
    tags_set_span(&session->source.tags, request->command->meta.tag, request->command->meta.text);
    return true;
}

static bool handle_save(Request *request) {
    Session *session = request->session;
    Error *error = &request->error;
    char *path = span_copy(request->command->path);
    SaveOptions options = {.overwrite = request->command->kind == COMMAND_OVERWRITE,
                           .seen = &session->seen};
    RecordFormat format = RECORD_DOCUMENT;
    GameRecord record = {0};
    SaveStatus status = SAVE_FAILED;
    if (record_format_of_path(path, &format, error) &&
        record_of_game(&record, session->game, session->options.rules, &session->source, error))
        status = record_save(path, &record, format, options, error);
    record_destroy(&record);
    free(path);
    if (status == SAVE_REFUSED)
        error_set(error, "%s (overwrite FILE replaces it all the same)", error->message);
    return status == SAVE_DONE || error_prefix(error, "Cannot save: ");
}

static JobSpec job_spec(const Session *session, JobKind kind) {
    JobSpec spec = {.kind = kind,
                    .position = session_position(session),
                    .settings = options_search_settings(&session->options)};
    spec.settings.turn_limit = game_turn_limit(session->game);
    return spec;
}

/* A clock that is not given is no limit, but a frontend that speaks of clocks expects an answer. */
static SearchLimits limits_for(const GoArguments *go, Side mover) {
    enum { UNCLOCKED_MS = 100 };
    SearchLimits limits = go->limits;
    limits.has_clock = go->has_clock[mover];
    limits.clock_ms = go->clock_ms[mover];
    limits.increment_ms = go->increment_ms[mover];
    if (!go->infinite && !limits_any(&limits)) {
        limits.has_move_time = true;
        limits.move_time_ms = UNCLOCKED_MS;
    }
    return limits;
}

static bool handle_go(Request *request) {
    Session *session = request->session;
    const GoArguments *go = &request->command->go;
    Side mover = session_position(session)->turn.side;
    JobSpec spec = job_spec(session, JOB_SEARCH);
    if (session_game_is_over(session))
        spec.position = NULL;
    spec.search.searcher = session->searcher;
    spec.search.limits = limits_for(go, mover);
    spec.search.style = (InfoStyle){.whole_turns = options_whole_turns(&session->options),
                                    .offer_ponder = options_offer_ponder(&session->options),
                                    .show_rank = spec.settings.multi_pv > 1,
                                    .show_wdl = session->options.numbers[OPTION_SHOW_WDL]};
    spec.search.infinite = go->infinite;
    spec.search.ponder = go->ponder;
    return session_read_search_moves(session, go->search_moves, &spec.search.limits,
                                     &request->error) &&
           job_start(&session->search, &spec, &request->error);
}

static bool handle_perft(Request *request) {
    Session *session = request->session;
    bool by_action = request->command->kind == COMMAND_GO_PERFT;
    JobSpec spec = job_spec(session, by_action ? JOB_PERFT_BY_ACTION : JOB_PERFT_BY_DEPTH);
    spec.perft.depth = request->command->depth;
    if (session->options.numbers[OPTION_PERFT_HASH]) {
        spec.perft.hash_mib = (size_t)session->options.numbers[OPTION_HASH];
        /* A new table for the search holds no memory yet, which leaves all of Hash to perft. */
        if (!searcher_resize_hash(session->searcher, spec.perft.hash_mib))
            return error_set(&request->error, "Not enough memory for Hash");
    }
    return job_start(&session->task, &spec, &request->error);
}

static bool handle_bench(Request *request) {
    JobSpec spec = job_spec(request->session, JOB_BENCH);
    return job_start(&request->session->task, &spec, &request->error);
}

static bool handle_deploy(Request *request) {
    JobSpec spec = job_spec(request->session, JOB_DEPLOY);
    spec.deploy = request->command->deploy;
    spec.deploy.net = session_net(request->session);
    return job_start(&request->session->task, &spec, &request->error);
}

/* It acted when it arrived. Waiting for its turn only keeps later replies behind the bestmove. */
static bool handle_stop(Request *request) {
    (void)request;
    return true;
}

static bool handle_ponder_hit(Request *request) {
    job_ponder_hit(&request->session->search);
    return true;
}

static Handler *const HANDLERS[COMMAND_STATUS] = {
    [COMMAND_INVALID] = handle_invalid,     [COMMAND_UCI] = handle_greeting,
    [COMMAND_UGI] = handle_greeting,        [COMMAND_DEBUG] = handle_debug,
    [COMMAND_IS_READY] = handle_is_ready,   [COMMAND_SET_OPTION] = handle_set_option,
    [COMMAND_NEW_GAME] = handle_new_game,   [COMMAND_POSITION] = handle_position,
    [COMMAND_PLAY] = handle_play,           [COMMAND_UNDO] = handle_undo,
    [COMMAND_REDO] = handle_redo,           [COMMAND_SET_PHASE] = handle_set_phase,
    [COMMAND_SURRENDER] = handle_surrender, [COMMAND_META] = handle_meta,
    [COMMAND_SAVE] = handle_save,           [COMMAND_GO] = handle_go,
    [COMMAND_GO_PERFT] = handle_perft,      [COMMAND_PERFT] = handle_perft,
    [COMMAND_DEPLOY] = handle_deploy,       [COMMAND_BENCH] = handle_bench,
    [COMMAND_STOP] = handle_stop,           [COMMAND_PONDER_HIT] = handle_ponder_hit,
    [COMMAND_QUIT] = handle_quit,           [COMMAND_HELP] = handle_help,
    [COMMAND_OVERWRITE] = handle_save,      [COMMAND_COMBAT] = query_combat,
    [COMMAND_EVAL] = query_evaluation,      [COMMAND_PREVIEW] = query_preview,
    [COMMAND_DRAW] = handle_draw,
};

void command_run(Session *session, const Command *command) {
    if (session->debug && command->kind != COMMAND_DEBUG && command->kind != COMMAND_INVALID)
        writer_line(session->writer, "debug: running %s", quote_span(command->line).text);
    Request request = {.session = session, .command = command};
    CommandKind kind = command->kind;
    if (kind >= COMMAND_STATUS)
        queries_answer(&request, kind);
    if (kind >= COMMAND_STATUS || HANDLERS[kind](&request))
        writer_send(session->writer, &request.reply);
    else
        writer_error(session->writer, &request.error);
    text_destroy(&request.reply);
}
