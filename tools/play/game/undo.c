#include "tools/play/game/undo.h"

#include "src/notation/notation.h"

/* A watcher steps through every turn. */
static bool is_stop(const PlaySession *session, Side side) {
    return session->people == PEOPLE_NONE || play_is_person(session, side);
}

/* How many steps lead back to the start of the last turn that is a stop; 0 if there is none. */
static size_t steps_to_last_stop(const PlaySession *session) {
    size_t count = game_step_count(session->game);
    size_t back = 0;
    Position position = *game_first_position(session->game);
    int64_t turn = 0;
    for (size_t index = 0; index < count; index++) {
        if (position.turn.number != turn && is_stop(session, position.turn.side))
            back = count - index;
        turn = position.turn.number;
        position_play(&position, game_steps(session->game)[index]);
    }
    return back;
}

static bool finish(PlaySession *session) {
    if (session->people == PEOPLE_NONE)
        session->paused = true;
    play_note_change(session);
    return true;
}

bool undo_last(PlaySession *session) {
    Game *game = session->game;
    size_t count = game_step_count(game);
    Action last = count ? game_steps(game)[count - 1] : action_plain(ACTION_PASS);
    bool within_turn = last.kind >= ACTION_ENTER_BATTLE ||
                       (count && game_position(game)->turn.move_count &&
                        play_is_person(session, game_position(game)->turn.side));
    size_t steps = within_turn ? 1 : steps_to_last_stop(session);
    if (!steps)
        return play_say(session, "There is nothing to undo.");
    play_cancel_search(session);
    game_undo(game, steps);
    play_say(session, "Took back %s.", within_turn ? notation_action(last).text : "a turn");
    return finish(session);
}

bool redo_next(PlaySession *session) {
    Game *game = session->game;
    if (!game_redo_count(game))
        return play_say(session, "There is nothing to redo.");
    play_cancel_search(session);
    const TurnState *turn = &game_position(game)->turn;
    int64_t number = turn->number;
    size_t steps = 0;
    /* A surrender was undone by itself, so it comes back by itself. */
    do {
        game_redo(game, 1);
        steps++;
    } while (game_redo_count(game) &&
             game_steps(game)[game_step_count(game)].kind <= ACTION_ENTER_BATTLE &&
             (turn->number == number || !is_stop(session, turn->side)));
    if (turn->number == number) {
        game_undo(game, steps - 1);
        play_say(session, "Played %s again.",
                 notation_action(game_steps(game)[game_step_count(game) - 1]).text);
    } else {
        play_say(session, "Played a turn again.");
    }
    return finish(session);
}
