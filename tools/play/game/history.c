#include "tools/play/game/history.h"

#include "src/game/makemove.h"

/* A watcher steps through every turn. */
static bool is_stop(const Table *table, Side side) {
    return table->people == PEOPLE_NONE || table_is_person(table, side);
}

/* How many steps lead back to the start of the last turn that is a stop; 0 if there is none. */
static size_t steps_to_last_stop(const Table *table) {
    size_t count = game_step_count(table->game);
    size_t back = 0;
    Position position = *game_first_position(table->game);
    int64_t turn = 0;
    for (size_t index = 0; index < count; index++) {
        if (position.turn.number != turn && is_stop(table, position.turn.side))
            back = count - index;
        turn = position.turn.number;
        make_action(&position, game_steps(table->game)[index]);
    }
    return back;
}

static bool finish(Table *table) {
    if (table->people == PEOPLE_NONE)
        table->paused = true;
    table_note_change(table);
    return true;
}

bool history_undo(Table *table) {
    Game *game = table->game;
    size_t count = game_step_count(game);
    Action last = count ? game_steps(game)[count - 1] : action_plain(ACTION_PASS);
    bool within_turn = last.kind >= ACTION_ENTER_BATTLE ||
                       (count && game_position(game)->turn.move_count &&
                        table_is_person(table, game_position(game)->turn.side));
    size_t steps = within_turn ? 1 : steps_to_last_stop(table);
    if (!steps)
        return table_say(table, "There is nothing to undo.");
    table_disturb(table);
    game_undo(game, steps);
    table_say(table, "Took back %s.", within_turn ? notation_action(last).text : "a turn");
    return finish(table);
}

bool history_redo(Table *table) {
    Game *game = table->game;
    if (!game_redo_count(game))
        return table_say(table, "There is nothing to redo.");
    table_disturb(table);
    const TurnState *turn = &game_position(game)->turn;
    int64_t number = turn->number;
    size_t steps = 0;
    /* A surrender was undone by itself, so it comes back by itself. */
    do {
        game_redo(game, 1);
        steps++;
    } while (game_redo_count(game) &&
             game_steps(game)[game_step_count(game)].kind <= ACTION_ENTER_BATTLE &&
             (turn->number == number || !is_stop(table, turn->side)));
    if (turn->number == number) {
        game_undo(game, steps - 1);
        table_say(table, "Played %s again.",
                  notation_action(game_steps(game)[game_step_count(game) - 1]).text);
    } else {
        table_say(table, "Played a turn again.");
    }
    return finish(table);
}
