/* The commands that step through the game in hand, and that keep it. */
#include "protocol/commands/handlers.h"

#include "src/notation/notation.h"
#include "src/record/document/document.h"

bool handle_play(Request *request) {
    return notation_play(session_edit_game(request->session), request->command->actions,
                         &request->error);
}

static bool refuse_steps(Error *error, const char *verb, size_t wanted, size_t available) {
    return error_set(error, "Cannot %s %zu %s (%zu to %s)", verb, wanted,
                     wanted == 1 ? "step" : "steps", available, verb);
}

bool handle_undo(Request *request) {
    Session *session = request->session;
    return game_undo(session_edit_game(session), request->command->steps) ||
           refuse_steps(&request->error, "undo", request->command->steps,
                        game_step_count(session->game));
}

bool handle_redo(Request *request) {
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

bool handle_set_phase(Request *request) {
    Session *session = request->session;
    bool battle = session_position(session)->turn.battle;
    if (battle && !request->command->battle)
        return error_set(&request->error, "Cannot go back to the movement phase (undo does that)");
    if (!battle && request->command->battle &&
        !take_step(session, ACTION_ENTER_BATTLE, "enter the battle phase", &request->error))
        return false;
    return handle_phase(request);
}

bool handle_surrender(Request *request) {
    Session *session = request->session;
    Side loser = request->command->side.given ? request->command->side.value
                                              : session_position(session)->turn.side;
    return take_step(session, loser == NORTH ? ACTION_NORTH_SURRENDERS : ACTION_SOUTH_SURRENDERS,
                     "surrender", &request->error);
}

bool handle_meta(Request *request) {
    Session *session = request->session;
    /* Loading the same document again has to bring its own text back. */
    if (session->metadata_loaded)
        session->memo.current = false;
    return metadata_set(&session->metadata, request->command->meta.key,
                        request->command->meta.text) ||
           error_set(&request->error, "Out of memory");
}

bool handle_save(Request *request) {
    Session *session = request->session;
    char *path = strndup(request->command->path.start, request->command->path.length);
    bool saved = path ? document_save(path, session->game, session->options.rules,
                                      &session->metadata, &request->error)
                      : error_set(&request->error, "out of memory");
    free(path);
    return saved || error_prefix(&request->error, "Cannot save: ");
}
