#include "tools/play/game/undo.h"

#include "src/notation/notation.h"

/* Undo and redo stop at the start of a person's turn, and for a watcher at every turn. */
static bool stops_at(const PlaySession *session, Side side) {
    return session->people == PEOPLE_NONE || play_is_person(session, side);
}

/* Counts the turns of the history that undo stops at, and finds the first step of one, from 0. */
static int find_stop(const PlaySession *session, int wanted, size_t *step) {
    Position position = *game_first_position(session->game);
    int64_t turn = 0;
    int count = 0;
    for (size_t index = 0; index < game_step_count(session->game); index++) {
        if (position.turn.number != turn && stops_at(session, position.turn.side) &&
            count++ == wanted)
            *step = index;
        turn = position.turn.number;
        position_play(&position, game_steps(session->game)[index]);
    }
    return count;
}

static bool refuse(PlaySession *session, const char *verb, int available) {
    if (!available)
        return play_say(session, "There is nothing to %s.", verb);
    return play_say(session, "Only %d turn%s can be %sne.", available, plural((size_t)available),
                    verb);
}

/* `turns` is 0 if it was only the step. */
static bool report(PlaySession *session, const char *before, const char *after, int turns,
                   Action step) {
    if (turns > 1)
        play_say(session, "%s %d turns%s.", before, turns, after);
    else
        play_say(session, "%s %s%s.", before, turns ? "a turn" : notation_action(step).text, after);
    session->paused |= session->people == PEOPLE_NONE;
    play_note_change(session);
    return true;
}

bool undo_turns(PlaySession *session, int turns) {
    Game *game = session->game;
    size_t count = game_step_count(game);
    if (!count)
        return refuse(session, "undo", 0);
    Action last = game_steps(game)[count - 1];
    const TurnState *turn = &game_position(game)->turn;
    bool within_turn = last.kind >= ACTION_ENTER_BATTLE ||
                       (turn->move_count && play_is_person(session, turn->side));
    size_t first = count - 1;
    if (turns != ONE_STEP || !within_turn) {
        int available = find_stop(session, -1, &first);
        turns = turns == ALL_TURNS ? available : int_max(turns, 1);
        if (!available || turns > available)
            return refuse(session, "undo", available);
        find_stop(session, available - turns, &first);
    }
    play_cancel_search(session);
    game_undo(game, count - first);
    return report(session, "Took back", "", turns, last);
}

/* Redoes steps up to the next stop. A surrender was undone by itself, so it comes back by itself.
 */
static void redo_to_stop(PlaySession *session) {
    Game *game = session->game;
    const TurnState *turn = &game_position(game)->turn;
    int64_t number = turn->number;
    do
        game_redo(game, 1);
    while (game_redo_count(game) &&
           game_steps(game)[game_step_count(game)].kind <= ACTION_ENTER_BATTLE &&
           (turn->number == number || !stops_at(session, turn->side)));
}

bool redo_turns(PlaySession *session, int turns) {
    Game *game = session->game;
    size_t start = game_step_count(game);
    int64_t number = game_position(game)->turn.number;
    int done = 0;
    for (; game_redo_count(game) && (turns == ALL_TURNS || done < int_max(turns, 1)); done++)
        redo_to_stop(session);
    if (!done || done < turns) {
        game_undo(game, game_step_count(game) - start);
        return refuse(session, "redo", done);
    }
    play_cancel_search(session);
    bool within_turn = turns == ONE_STEP && game_position(game)->turn.number == number;
    if (within_turn)
        game_undo(game, game_step_count(game) - start - 1);
    return report(session, "Played", " again", within_turn ? 0 : done, game_steps(game)[start]);
}
