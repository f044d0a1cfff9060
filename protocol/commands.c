#include "protocol/commands.h"

#include "protocol/args.h"
#include "protocol/queries.h"
#include "search/base/params.h"
#include "src/base/version.h"
#include "src/book/deployment.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"

#include <inttypes.h>

static bool handle_greeting(Request *request) {
    Session *session = request->session;
    session->options.ugi = command_is(request->command, "ugi");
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
    SCOPED(char) *path = span_copy(name);
    bool loaded = session_load_net(session, path, error);
    /* The path comes once, as the value, and not again before the cause. */
    Quote shown = quote_path(path);
    size_t length = strlen(shown.text);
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

static bool handle_quit(Request *request) {
    request->session->quitting = true;
    return true;
}

static bool handle_position(Request *request) {
    const Command *command = request->command;
    SCOPED(Text) source = {0};
    text_append_span(&source, command->position.source);
    if (command->position.setup >= 0) {
        Setup setup;
        deployment_setup(command->position.setup, &setup);
        kfen_board_write(&source, &setup);
    }
    return session_set_position(request->session, text_string(&source), command->position.moves,
                                &request->error);
}

static bool handle_play(Request *request) {
    return notation_play(session_edit_game(request->session), request->command->actions,
                         &request->error);
}

static bool refuse_steps(Error *error, const char *verb, size_t wanted, size_t available) {
    return error_set(error, "Cannot %s %zu step%s (%zu to %s)", verb, wanted, plural(wanted),
                     available, verb);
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

static bool handle_phase(Request *request) {
    Session *session = request->session;
    bool battle = session_position(session)->turn.battle;
    bool changes = request->command->phase.given && request->command->phase.battle != battle;
    if (changes && battle)
        return error_set(&request->error, "Cannot go back to the movement phase (undo does that)");
    if (changes &&
        !take_step(session, ACTION_ENTER_BATTLE, "enter the battle phase", &request->error))
        return false;
    query_phase(request);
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
    SCOPED(char) *path = span_copy(request->command->path);
    SaveOptions options = {.overwrite = command_is(request->command, "overwrite"),
                           .seen = &session->seen};
    RecordFormat format = RECORD_DOCUMENT;
    SCOPED(GameRecord) record = {0};
    SaveStatus status = SAVE_FAILED;
    if (record_format_of_path(path, &format, error) &&
        record_of_game(&record, session->game, session->options.rules, &session->source, error))
        status = record_save(path, &record, format, options, error);
    if (status == SAVE_REFUSED)
        error_set(error, "%s (overwrite FILE replaces it all the same)", error->message);
    return status == SAVE_DONE || error_prefix(error, "Cannot save: ");
}

static JobSpec job_spec(const Session *session, JobKind kind) {
    JobSpec spec = {.kind = kind,
                    .position = session_position(session),
                    .settings = options_search_settings(&session->options)};
    spec.settings.turn_limit = game_turn_limit(session->game);
    spec.settings.lull = game_lull(session->game);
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

static bool handle_perft(Request *request) {
    Session *session = request->session;
    bool by_action = command_is(request->command, "go perft");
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

static bool handle_go(Request *request) {
    if (command_is(request->command, "go perft"))
        return handle_perft(request);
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

static bool handle_ponder_hit(Request *request) {
    job_ponder_hit(&request->session->search);
    return true;
}

static Handler handle_help;

typedef struct Syntax {
    const char *name, *arguments, *purpose;
    Parser *parse; /* NULL for no arguments */
    Handler *run;
    Query *query; /* in place of `run` */
    bool waits;   /* until no search runs */
} Syntax;

/* `stop` acts as it arrives. Waiting for its turn only keeps later replies behind the bestmove. */
static const Syntax GRAMMAR[] = {
    {"uci", "", "name the engine and list its options", NULL, .run = handle_greeting},
    {"ugi", "", "the same, for the Universal Game Interface", NULL, .run = handle_greeting},
    {"debug", "on|off", "echo each command as it is run", parse_debug, .run = handle_debug},
    {"isready", "", "answer readyok", NULL, .run = handle_is_ready},
    {"setoption", "name N [value V]", "set an option", parse_set_option, .run = handle_set_option,
     .waits = true},
    {"ucinewgame", "", "forget what was learned; set startpos", NULL, .run = handle_new_game,
     .waits = true},
    {"uginewgame", "", "the same", NULL, .run = handle_new_game, .waits = true},
    {"position", "ORIGIN [moves ...]", "startpos, kfen FILE|STRING or setup NAME", parse_position,
     .run = handle_position, .waits = true},
    {"setups", "", "the names of the published deployments", NULL, .query = query_setups},
    {"play", "ACTIONS", "play actions, such as 6G7H x9J or pass", parse_play, .run = handle_play,
     .waits = true},
    {"undo", "[N]", "take steps back", parse_steps, .run = handle_undo, .waits = true},
    {"redo", "[N]", "play them again", parse_steps, .run = handle_redo, .waits = true},
    {"phase", "[movement|battle]", "show or set the phase", parse_phase, .run = handle_phase},
    {"surrender", "[north|south]", "give the game up", parse_surrender, .run = handle_surrender,
     .waits = true},
    {"draw", "", "end the game by agreement", NULL, .run = handle_draw, .waits = true},
    {"meta", "KEY TEXT", "set game_name, event, north or south", parse_meta, .run = handle_meta,
     .waits = true},
    {"save", "FILE", "write a KFEN document, or a .pgn", parse_save, .run = handle_save},
    {"overwrite", "FILE", "the same, whatever the file holds", parse_save, .run = handle_save},
    {"go", "[depth|nodes|movetime|mate N] ...", "search; also clocks, ponder, searchmoves",
     parse_go, .run = handle_go, .waits = true},
    {"stop", "", "end a search, perft or bench", NULL, .waits = true},
    {"ponderhit", "", "go on pondering under the limits", NULL, .run = handle_ponder_hit},
    {"perft", "N", "count sequences; go perft N: by action", parse_perft, .run = handle_perft,
     .waits = true},
    {"bench", "", "search the built-in positions", NULL, .run = handle_bench, .waits = true},
    {"status", "", "the mover, the phase, the turn's number", NULL, .query = query_status},
    {"victory", "", "whether and how the game has ended", NULL, .query = query_victory},
    {"retreats", "", "the unit that owes a retreat", NULL, .query = query_retreats},
    {"legalmoves", "[SQUARE]", "the legal actions, or those of a square", parse_legal_moves,
     .query = query_legal_moves},
    {"units", "", "every unit and its state", NULL, .query = query_units},
    {"last", "", "what the last action did", NULL, .query = query_last},
    {"preview", "ACTION", "what an action would do", parse_preview, .run = query_preview},
    {"history", "", "the first position and the actions", NULL, .query = query_history},
    {"kfen", "", "the position as a string", NULL, .query = query_kfen},
    {"rules", "", "the rule switches and the units", NULL, .query = query_rules},
    {"query", "p1turn|gameover|result", "UGI's questions", parse_query, .query = query_ugi},
    {"network", "", "how many units are online and offline", NULL, .query = query_network},
    {"offline", "", "the offline units", NULL, .query = query_offline},
    {"lines", "north|south", "a side's lit squares", parse_side, .query = query_lines},
    {"combat", "SQUARE", "the sums of an attack on a unit", parse_square, .run = query_combat},
    {"captures", "", "what the mover can destroy this turn", NULL, .query = query_captures},
    {"threats", "", "what the other side could do next", NULL, .query = query_threats},
    {"deploy", "north|south [nodes|movetime N]", "place an army on this map", parse_deploy,
     .run = handle_deploy},
    {"d", "", "draw the board", NULL, .query = query_display},
    {"eval", "", "the evaluation, term by term", NULL, .run = query_evaluation},
    {"help", "", "this list", NULL, .run = handle_help},
    {"quit", "", "exit", NULL, .run = handle_quit, .waits = true},
};

enum { SYNTAXES = sizeof GRAMMAR / sizeof *GRAMMAR, HELP_COLUMN = 37 };

static const Syntax *find_syntax(Span name) {
    for (int index = 0; index < SYNTAXES; index++)
        if (span_is(name, GRAMMAR[index].name))
            return &GRAMMAR[index];
    return NULL;
}

/* Within a line a carriage return is white space, but not if a command follows it. */
static bool holds_next_line(Span line) {
    Span part;
    span_next_field(&line, '\r', &part);
    for (Span word; span_next_field(&line, '\r', &part);)
        if (args_next(&part, &word) && find_syntax(word))
            return true;
    return false;
}

bool command_read(Span line, Command *command, Error *error) {
    Span rest = line;
    Span word;
    args_next(&rest, &word);
    const Syntax *syntax = find_syntax(word);
    if (!syntax)
        return error_set(error, "Unknown command: %s%s", quote_span(word).text,
                         memchr(word.start, '\0', word.length)
                             ? " (it has NUL bytes, as UTF-16 does; send UTF-8)"
                             : "");
    /* A path would silently end there. */
    if (memchr(line.start, '\0', line.length))
        return error_set(error, "Invalid line: it holds a NUL byte");
    if (holds_next_line(span_trim(line)))
        return error_set(error,
                         "Invalid line: a bare carriage return ends no line; use LF or CRLF");
    *command = (Command){syntax, syntax->name, syntax->waits, .line = line};
    if (syntax->parse && !syntax->parse(&rest, command, error))
        return false;
    if (!args_next(&rest, &word))
        return true;
    if (syntax->parse)
        error_set(error, "the form is %s %s", syntax->name, syntax->arguments);
    else
        error_set(error, "%s takes no arguments", syntax->name);
    return args_refuse(error, word, error->message);
}

static bool handle_help(Request *request) {
    text_append(&request->reply, "Commands, one a line:\n");
    for (const Syntax *syntax = GRAMMAR; syntax < GRAMMAR + SYNTAXES; syntax++)
        text_printf(&request->reply, "  %s %-*s %s\n", syntax->name,
                    HELP_COLUMN - 1 - (int)strlen(syntax->name), syntax->arguments,
                    syntax->purpose);
    return true;
}

void command_run(Session *session, const Command *command) {
    const Syntax *syntax = command->syntax;
    if (!syntax) {
        writer_line(session->writer, "error %.*s", (int)command->line.length, command->line.start);
        return;
    }
    if (session->debug && !command_is(command, "debug"))
        writer_line(session->writer, "debug: running %s", quote_span(command->line).text);
    Request request = {.session = session, .command = command};
    if (syntax->query)
        syntax->query(&request);
    if (!syntax->run || syntax->run(&request))
        writer_send(session->writer, &request.reply);
    else
        writer_error(session->writer, &request.error);
    text_destroy(&request.reply);
}
