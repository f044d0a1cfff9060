/* The commands about the engine itself. */
#include "protocol/commands/handlers.h"

#include "protocol/input/parser.h"
#include "src/base/version.h"
#include "src/book/deployment.h"

#include <inttypes.h>

bool handle_invalid(Request *request) {
    return error_set(&request->error, "%.*s", (int)request->command->line.length,
                     request->command->line.start);
}

bool handle_greeting(Request *request) {
    Session *session = request->session;
    session->options.ugi = request->command->kind == COMMAND_UGI;
    text_append(&request->reply, "id name Marengo " MARENGO_VERSION "\n"
                                 "id author the Marengo authors\n");
    options_write(&request->reply, &session->options);
    text_append(&request->reply, session->options.ugi ? "ugiok\n" : "uciok\n");
    return true;
}

bool handle_debug(Request *request) {
    request->session->debug = request->command->debug_on;
    return true;
}

bool handle_is_ready(Request *request) {
    text_append(&request->reply, "readyok\n");
    return true;
}

static bool set_startpos(Session *session, RuleChoice rules, Error *error) {
    Game *game = deployment_start_game(rules);
    if (!game)
        return error_set(error, "Out of memory");
    session_replace_game(session, game);
    return true;
}

/* The part of setting an option that can fail. */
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
        return set_startpos(session, options->rules, error);
    default:
        return true;
    }
}

bool handle_set_option(Request *request) {
    Session *session = request->session;
    const Command *command = request->command;
    Options options = session->options;
    options_apply(&options, command->option);
    if (!prepare_option(session, command->option, &options, &request->error))
        return false;
    session->options = options;
    if (command->option.id == OPTION_SIMD || command->option.id == OPTION_TURN_LIMIT)
        session_configure_game(session, session_edit_game(session));
    return true;
}

bool handle_new_game(Request *request) {
    Session *session = request->session;
    if (!set_startpos(session, session->options.rules, &request->error))
        return false;
    metadata_destroy(&session->metadata);
    searcher_clear(session->searcher);
    return true;
}

bool handle_help(Request *request) {
    text_append(&request->reply, "Commands, one a line:\n");
    parser_write_help(&request->reply);
    return true;
}

bool handle_quit(Request *request) {
    request->session->quitting = true;
    return true;
}
