#include "tools/play/view/recap.h"

#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "tools/play/view/words.h"

#include <inttypes.h>

/* The engine may answer at once, so the end of a person's attack is still told after its turn. */
static void tell_own_attack(Text *text, const Position *after, Square target) {
    text_printf(text, "Your attack on %s: %s. ", notation_square(target).text,
                !bitboard_has(&after->units, target) ? "destroyed"
                : after->turn.must_retreat == target ? "driven back"
                                                     : "it held");
}

static void tell_attack(Text *text, const Position *before, const Position *after, Square target) {
    Combat combat;
    combat_assess(before, target, &combat);
    const char *result = "it held";
    if (!bitboard_has(&after->units, target))
        result = combat.attack - combat.defense >= CAPTURE_MARGIN ? "destroyed"
                                                                  : "destroyed, with no retreat";
    else if (after->turn.must_retreat == target)
        result = "it must retreat";
    text_append(text, "attacked ");
    words_occupant(text, before, target);
    text_printf(text, ", %d to %d: %s", combat.attack, combat.defense, result);
}

/* Plays and tells the steps from `index` to the end of their turn. Returns the next index. */
static size_t tell_turn(const Game *game, size_t index, Position *position, Text *text,
                        Recap *recap) {
    Side side = position->turn.side;
    bool moved = false;
    text_printf(text, "%s ", side_title(side));
    for (; index < game_step_count(game) && position->turn.side == side; index++) {
        Action step = game_steps(game)[index];
        Position before = *position;
        make_action(position, step);
        if (step.kind == ACTION_MOVE) {
            text_printf(text, "%s%s-%s", moved ? ", " : "moved ", notation_square(step.from).text,
                        notation_square(step.to).text);
            if (position->armies[side_other(side)].arsenal_count <
                before.armies[side_other(side)].arsenal_count)
                text_append(text, " (destroying the arsenal)");
            bitboard_add(&recap->left, step.from);
            bitboard_add(&recap->arrived, step.to);
            moved = true;
        } else if (step.kind == ACTION_ATTACK) {
            text_append(text, moved ? " and " : "");
            tell_attack(text, &before, position, step.to);
            recap->struck = step.to;
        } else if (!moved && step.kind != ACTION_ENTER_BATTLE) {
            text_append(text, step.kind == ACTION_PASS ? "passed" : "did not play");
        }
    }
    text_append_char(text, '.');
    return index;
}

Recap recap_last_turn(const Table *table, Text *text) {
    const Game *game = table->game;
    int64_t wanted = game_position(game)->turn.number - 1;
    Recap recap = {.struck = NO_SQUARE};
    Position position = *game_first_position(game);
    size_t index = 0;
    while (position.turn.number < wanted)
        make_action(&position, game_steps(game)[index++]);
    Side side = position.turn.side;
    if (text && table->interactive && index && game_steps(game)[index - 1].kind == ACTION_ATTACK &&
        table_is_person(table, side_other(side)) && !table_is_person(table, side))
        tell_own_attack(text, &position, game_steps(game)[index - 1].to);
    Text unread = {0};
    if (position.turn.number == wanted)
        tell_turn(game, index, &position, text ? text : &unread, &recap);
    text_destroy(&unread);
    return recap;
}

bool recap_history(Table *table) {
    if (!game_step_count(table->game))
        return table_say(table, "Nothing has been played yet.");
    Position position = *game_first_position(table->game);
    for (size_t index = 0; index < game_step_count(table->game);) {
        text_printf(&table->page, "%" PRId64 ". ", position.turn.number);
        index = tell_turn(table->game, index, &position, &table->page, &(Recap){0});
        text_append_char(&table->page, '\n');
    }
    return true;
}
