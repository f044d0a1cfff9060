#include "tools/play/game/action_input.h"

bool input_read_actions(const PlaySession *session, Span line, Actions *actions, Error *error) {
    if (session->editor)
        return error_set(error, "The game has not begun: place your army, then type start.");
    if (!play_in_progress(session))
        return error_set(error, "The game is over.");
    Position position = *play_position(session);
    if (!typed_read_actions(line, &position, actions, error))
        return error_set(error, "%s.", error->message);
    for (size_t index = 0; index < actions->count; index++) {
        if (!play_is_person(session, position.turn.side))
            return error_set(error, "Cannot play %s: it would be the engine's turn, as %s.",
                             notation_action(actions->items[index]).text,
                             side_title(position.turn.side));
        position_play(&position, actions->items[index]);
    }
    return actions->count || error_set(error, "Name an action, such as 6G7H, x7H or pass.");
}
