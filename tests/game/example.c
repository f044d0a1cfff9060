#include "tests/game/example.h"

#include "src/notation/notation.h"

#include <check.h>

static Action read_action(Span token) {
    Action action = action_plain(ACTION_ENTER_BATTLE);
    Error error;
    if (!span_is(token, "battle"))
        ck_assert_msg(notation_read_action(token, &action, &error), "%s", error.message);
    return action;
}

Action example_action(const char *token) {
    return read_action(span_of(token));
}

void example_play(Lockstep *game, const char *actions) {
    Span rest = span_of(actions);
    for (Span word; span_next_word(&rest, " ", &word);)
        lockstep_play(game, read_action(word));
}

int example_answer(const Example *example, Rules rules, const char *label) {
    Setup setup;
    pieces_setup(example->pieces, &setup);
    Lockstep game;
    lockstep_init(&game, &setup, rules, label);
    example_play(&game, example->actions);
    return example->question(&game, example->subject);
}

static Cell cell_on(const Lockstep *game, const char *square) {
    return game->reference.setup.cells[pieces_square(span_of(square))];
}

/* A slip in an example must not pass for an answer about a unit. */
static Square unit_on(const Lockstep *game, const char *square) {
    ck_assert_msg(cell_on(game, square).occupied, "%s: %s is empty", game->label, square);
    return pieces_square(span_of(square));
}

int is_online(const Lockstep *game, const char *subject) {
    return game->reference.networks[cell_on(game, subject).side].online[unit_on(game, subject)];
}

int is_lit_by_north(const Lockstep *game, const char *subject) {
    return game->reference.networks[NORTH].lit[pieces_square(span_of(subject))];
}

int is_occupied(const Lockstep *game, const char *subject) {
    return cell_on(game, subject).occupied;
}

int owes_retreat(const Lockstep *game, const char *subject) {
    return game->reference.setup.turn.must_retreat == unit_on(game, subject);
}

int terrain_on(const Lockstep *game, const char *subject) {
    return cell_on(game, subject).terrain;
}

int destination_count(const Lockstep *game, const char *subject) {
    Square from = unit_on(game, subject);
    ActionList list;
    reference_list_actions(&game->reference, &list);
    int count = 0;
    for (int index = 0; index < list.count; index++)
        count += list.actions[index].from == from;
    return count;
}

static ReferenceCombat combat_on(const Lockstep *game, const char *square) {
    ReferenceCombat combat;
    reference_combat(&game->reference, unit_on(game, square), &combat);
    return combat;
}

int attack_on(const Lockstep *game, const char *subject) {
    return combat_on(game, subject).attack;
}

int defense_on(const Lockstep *game, const char *subject) {
    return combat_on(game, subject).defense;
}

int is_allowed(const Lockstep *game, const char *subject) {
    return lockstep_allows(game, example_action(subject));
}

int is_listed(const Lockstep *game, const char *subject) {
    Action wanted = example_action(subject);
    ActionList list;
    reference_list_actions(&game->reference, &list);
    for (int index = 0; index < list.count; index++)
        if (action_equal(list.actions[index], wanted))
            return true;
    return false;
}

int turn_number(const Lockstep *game, const char *subject) {
    (void)subject;
    return (int)game->reference.setup.turn.number;
}

int is_battle(const Lockstep *game, const char *subject) {
    (void)subject;
    return game->reference.setup.turn.battle;
}

int ending(const Lockstep *game, const char *subject) {
    (void)subject;
    return reference_outcome(&game->reference).condition;
}

int winner(const Lockstep *game, const char *subject) {
    (void)subject;
    Outcome outcome = reference_outcome(&game->reference);
    return outcome_is_win(outcome) ? (int)outcome.winner : -1;
}
