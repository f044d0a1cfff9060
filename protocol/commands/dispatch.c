#include "protocol/commands/dispatch.h"

#include "protocol/commands/handlers.h"

typedef enum { BESIDE_SEARCH, WHEN_IDLE } Timing;

static const struct {
    Handler *handle;
    Timing timing;
} COMMANDS[COMMAND_KINDS] = {
    [COMMAND_INVALID] = {handle_invalid, BESIDE_SEARCH},
    [COMMAND_UCI] = {handle_greeting, BESIDE_SEARCH},
    [COMMAND_UGI] = {handle_greeting, BESIDE_SEARCH},
    [COMMAND_DEBUG] = {handle_debug, BESIDE_SEARCH},
    [COMMAND_IS_READY] = {handle_is_ready, BESIDE_SEARCH},
    [COMMAND_SET_OPTION] = {handle_set_option, WHEN_IDLE},
    [COMMAND_NEW_GAME] = {handle_new_game, WHEN_IDLE},
    [COMMAND_POSITION] = {handle_position, WHEN_IDLE},
    [COMMAND_PLAY] = {handle_play, WHEN_IDLE},
    [COMMAND_UNDO] = {handle_undo, WHEN_IDLE},
    [COMMAND_REDO] = {handle_redo, WHEN_IDLE},
    [COMMAND_PHASE] = {handle_phase, BESIDE_SEARCH},
    [COMMAND_SET_PHASE] = {handle_set_phase, WHEN_IDLE},
    [COMMAND_SURRENDER] = {handle_surrender, WHEN_IDLE},
    [COMMAND_META] = {handle_meta, WHEN_IDLE},
    [COMMAND_SAVE] = {handle_save, BESIDE_SEARCH},
    [COMMAND_GO] = {handle_go, WHEN_IDLE},
    [COMMAND_GO_PERFT] = {handle_perft, WHEN_IDLE},
    [COMMAND_PERFT] = {handle_perft, WHEN_IDLE},
    [COMMAND_BENCH] = {handle_bench, WHEN_IDLE},
    [COMMAND_STOP] = {handle_stop, WHEN_IDLE},
    [COMMAND_PONDER_HIT] = {handle_ponder_hit, BESIDE_SEARCH},
    [COMMAND_QUIT] = {handle_quit, WHEN_IDLE},
    [COMMAND_STATUS] = {handle_status, BESIDE_SEARCH},
    [COMMAND_VICTORY] = {handle_victory, BESIDE_SEARCH},
    [COMMAND_RETREATS] = {handle_retreats, BESIDE_SEARCH},
    [COMMAND_LEGAL_MOVES] = {handle_legal_moves, BESIDE_SEARCH},
    [COMMAND_HISTORY] = {handle_history, BESIDE_SEARCH},
    [COMMAND_KFEN] = {handle_kfen, BESIDE_SEARCH},
    [COMMAND_RULES] = {handle_rules, BESIDE_SEARCH},
    [COMMAND_QUERY] = {handle_query, BESIDE_SEARCH},
    [COMMAND_NETWORK] = {handle_network, BESIDE_SEARCH},
    [COMMAND_OFFLINE] = {handle_offline, BESIDE_SEARCH},
    [COMMAND_LINES] = {handle_lines, BESIDE_SEARCH},
    [COMMAND_COMBAT] = {handle_combat, BESIDE_SEARCH},
    [COMMAND_CAPTURES] = {handle_captures, BESIDE_SEARCH},
    [COMMAND_DISPLAY] = {handle_display, BESIDE_SEARCH},
    [COMMAND_EVAL] = {handle_eval, BESIDE_SEARCH},
    [COMMAND_HELP] = {handle_help, BESIDE_SEARCH},
};

bool dispatch_needs_idle(CommandKind kind) {
    return COMMANDS[kind].timing == WHEN_IDLE;
}

void dispatch_run(Session *session, const Command *command) {
    if (session->debug && command->kind != COMMAND_DEBUG && command->kind != COMMAND_INVALID)
        writer_line(session->writer, "debug: running %s", quote_span(command->line).text);
    Request request = {.session = session, .command = command};
    if (COMMANDS[command->kind].handle(&request))
        writer_send(session->writer, &request.reply);
    else
        writer_error(session->writer, &request.error);
    text_destroy(&request.reply);
}
