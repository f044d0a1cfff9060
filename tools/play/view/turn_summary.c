#include "tools/play/view/turn_summary.h"

#include "src/notation/notation.h"
#include "tools/play/game/phrases.h"

#include <inttypes.h>

/* The engine may answer at once, so the end of a person's attack is still told after its turn. */
static void write_own_attack(Text *text, const Position *after, Square target) {
    text_printf(text, "Your attack on %s: %s. ", notation_square(target).text,
                !bitboard_has(&after->units, target) ? "destroyed"
                : after->turn.must_retreat == target ? "driven back"
                                                     : "it held");
}

static void write_attack(Text *text, const Position *before, const Position *after, Square target) {
    CombatReport combat = position_combat(before, target);
    const char *result = "it held";
    if (!bitboard_has(&after->units, target))
        result = combat.result == EFFECT_CAPTURE ? "destroyed" : "destroyed, with no retreat";
    else if (after->turn.must_retreat == target)
        result = "it must retreat";
    text_append(text, " {");
    phrase_occupant(text, before, target);
    text_printf(text, ", %d to %d: %s}", combat.attack, combat.defense, result);
}

/* Plays and tells the steps from `index` to the end of their turn. Returns the next index. Actions
 * are in their notation and words in comments, so the line can be typed back whatever it says. */
static size_t write_turn(const Game *game, size_t index, Position *position, Text *text,
                         TurnSummary *summary) {
    Side side = position->turn.side;
    text_printf(text, "%s:", side_title(side));
    for (; index < game_step_count(game) && position->turn.side == side; index++) {
        Action step = game_steps(game)[index];
        Position before = *position;
        position_play(position, step);
        if (step.kind <= ACTION_PASS)
            text_printf(text, " %s", notation_action(step).text);
        if (step.kind == ACTION_MOVE) {
            if (position_terrain(&before, step.to) != position_terrain(position, step.to))
                text_append(text, " {destroys the arsenal}");
            bitboard_add(&summary->left, step.from);
            bitboard_add(&summary->arrived, step.to);
        } else if (step.kind == ACTION_ATTACK) {
            write_attack(text, &before, position, step.to);
            summary->attacked = step.to;
        } else if (step.kind > ACTION_ENTER_BATTLE) {
            text_append(text, " {the game ends}");
        }
    }
    return index;
}

TurnSummary summary_of_last_turn(const PlaySession *session, Text *text) {
    const Game *game = session->game;
    int64_t wanted = game_position(game)->turn.number - 1;
    TurnSummary summary = {.attacked = NO_SQUARE};
    Position position = *game_first_position(game);
    size_t index = 0;
    while (position.turn.number < wanted)
        position_play(&position, game_steps(game)[index++]);
    Side side = position.turn.side;
    if (text && session->interactive && index &&
        game_steps(game)[index - 1].kind == ACTION_ATTACK &&
        play_is_person(session, side_other(side)) && !play_is_person(session, side))
        write_own_attack(text, &position, game_steps(game)[index - 1].to);
    SCOPED(Text) unread = {0};
    if (position.turn.number == wanted)
        write_turn(game, index, &position, text ? text : &unread, &summary);
    return summary;
}

bool summary_of_game(PlaySession *session) {
    if (!game_step_count(session->game))
        return play_say(session, "Nothing has been played yet.");
    Position position = *game_first_position(session->game);
    for (size_t index = 0; index < game_step_count(session->game);) {
        text_printf(&session->page, "%" PRId64 ". ", position.turn.number);
        index = write_turn(session->game, index, &position, &session->page, &(TurnSummary){0});
        text_append_char(&session->page, '\n');
    }
    return true;
}
