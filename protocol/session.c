#include "protocol/session.h"

#include "src/book/deployment.h"

bool session_init(Session *session, Writer *writer, RuleChoice rules, Error *error) {
    *session = (Session){.writer = writer, .options = options_default(rules)};
    if (!job_init(&session->job, writer, error))
        return false;
    session->game = deployment_start_game(rules);
    session->searcher = searcher_create((size_t)session->options.numbers[OPTION_HASH]);
    if (session->game && session->searcher)
        return true;
    session_destroy(session);
    return error_set(error, "Out of memory");
}

void session_destroy(Session *session) {
    job_destroy(&session->job);
    searcher_destroy(session->searcher);
    game_destroy(session->game);
    metadata_destroy(&session->metadata);
    text_destroy(&session->memo.origin);
    text_destroy(&session->memo.moves);
}

void session_configure_game(const Session *session, Game *game) {
    game_set_path(game, options_path(&session->options));
    game_set_turn_limit(game, session->options.numbers[OPTION_TURN_LIMIT]);
}

void session_replace_game(Session *session, Game *game) {
    game_destroy(session_edit_game(session));
    session->game = game;
    session_configure_game(session, game);
    if (session->metadata_loaded)
        metadata_destroy(&session->metadata);
    session->metadata_loaded = false;
}

Game *session_edit_game(Session *session) {
    session->memo.current = false;
    return session->game;
}
