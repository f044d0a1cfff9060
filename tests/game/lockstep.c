#include "tests/game/lockstep.h"

#include "src/game/makemove.h"
#include "src/perft/perft.h"

#include <check.h>

/* What is compared, in a form that depends neither on unit numbers nor on the order of a list. */
typedef struct {
    Setup setup;
    Outcome outcome;
    ReferenceNetwork networks[SIDES];
    ActionList list;
} View;

static int compare_actions(const void *left, const void *right) {
    const Action *a = left;
    const Action *b = right;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

static void sort_actions(ActionList *list) {
    qsort(list->actions, list->count, sizeof *list->actions, compare_actions);
}

static void view_reference(const Reference *reference, View *view) {
    view->setup = reference->setup;
    view->outcome = reference_outcome(reference);
    memcpy(view->networks, reference->networks, sizeof view->networks);
    reference_list_actions(reference, &view->list);
    sort_actions(&view->list);
}

static void view_position(const Position *position, View *view) {
    position_describe(position, &view->setup);
    view->outcome = position->outcome;
    memset(view->networks, 0, sizeof view->networks);
    for (Side side = NORTH; side <= SOUTH; side++) {
        Bitboard lit = position_lit_squares(position, side);
        FOR_EACH_SQUARE (square, &lit)
            view->networks[side].lit[square] = true;
    }
    UnitInfo units[SIDES * MAX_UNITS];
    for (int index = position_units(position, units); index-- > 0;)
        view->networks[units[index].side].online[units[index].square] = units[index].online;
    position_legal_actions(position, &view->list);
    sort_actions(&view->list);
}

static bool same_turn(const TurnState *a, const TurnState *b) {
    return a->number == b->number && a->side == b->side && a->battle == b->battle &&
           a->attack_spent == b->attack_spent && a->must_retreat == b->must_retreat &&
           a->retreated == b->retreated && a->move_count == b->move_count &&
           memcmp(a->moves, b->moves, a->move_count * sizeof *a->moves) == 0;
}

static bool same_outcome(Outcome a, Outcome b) {
    return a.condition == b.condition && (!outcome_is_win(a) || a.winner == b.winner);
}

static bool same_actions(const ActionList *a, const ActionList *b) {
    return a->count == b->count &&
           memcmp(a->actions, b->actions, a->count * sizeof *a->actions) == 0;
}

static const char *difference(const View *a, const View *b) {
    if (memcmp(a->setup.cells, b->setup.cells, sizeof a->setup.cells) != 0)
        return "the board";
    if (!same_turn(&a->setup.turn, &b->setup.turn))
        return "the turn";
    if (memcmp(a->networks, b->networks, sizeof a->networks) != 0)
        return "a network";
    if (!same_outcome(a->outcome, b->outcome))
        return "the outcome";
    return same_actions(&a->list, &b->list) ? NULL : "the list of actions";
}

/* Unlike ck_assert, this costs no system call when it holds. */
static void require(const Lockstep *game, SimdPath path, bool same, const char *what) {
    if (!same)
        ck_abort_msg("%s, rules %#x, after %d actions: %s differs between %s and the reference",
                     game->label, game->reference.rules, game->steps, what, simd_name(path));
}

static bool same_combat(const CombatReport *found, const ReferenceCombat *expected) {
    uint8_t shares[SQUARES] = {0};
    for (int index = 0; index < found->attackers.count; index++)
        shares[found->attackers.units[index].square] = (uint8_t)found->attackers.units[index].value;
    for (int index = 0; index < found->defenders.count; index++)
        shares[found->defenders.units[index].square] = (uint8_t)found->defenders.units[index].value;
    return found->attack == expected->attack && found->defense == expected->defense &&
           found->terrain == expected->terrain && memcmp(shares, expected->shares, SQUARES) == 0;
}

static void compare_combats(const Lockstep *game, Square target) {
    ReferenceCombat expected;
    reference_combat(&game->reference, target, &expected);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++) {
        CombatReport found = position_combat(&game->positions[path], target);
        require(game, path, same_combat(&found, &expected), "a combat");
    }
}

static void compare(const Lockstep *game) {
    View expected;
    view_reference(&game->reference, &expected);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++) {
        const Position *position = &game->positions[path];
        View found;
        view_position(position, &found);
        const char *what = difference(&expected, &found);
        require(game, path, !what, what);
        uint64_t count = position_perft(position, 1);
        require(game, path, count == (uint64_t)expected.list.count, "the count of actions");
    }
    for (int square = 0; square < SQUARES; square++)
        if (expected.setup.cells[square].occupied)
            compare_combats(game, (Square)square);
}

void lockstep_init(Lockstep *game, const Setup *setup, Rules rules, const char *label) {
    game->label = label;
    game->steps = 0;
    reference_init(&game->reference, setup, rules);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++) {
        position_init(&game->positions[path], &game->maps[path], setup, rules);
        game->maps[path].path = path;
    }
    compare(game);
}

bool lockstep_allows(const Lockstep *game, Action action) {
    bool allowed = reference_allows(&game->reference, action);
    bool refused = legality_refusal(&game->positions[SIMD_PORTABLE], action) != NULL;
    require(game, SIMD_PORTABLE, allowed != refused, "an action's legality");
    return allowed;
}

SIMD_DISPATCH(make_lift)
SIMD_DISPATCH(make_drop)

static void play_in_halves(Position *position, Action move) {
    SimdPath path = position->map->path;
    Lifted lifted;
    make_lift_on[path](position, army_unit_at(&position->armies[position->turn.side], move.from),
                       &lifted);
    make_drop_on[path](&lifted, move.to, position);
}

void lockstep_play(Lockstep *game, Action action) {
    if (!lockstep_allows(game, action))
        ck_abort_msg("%s: action %d is not legal", game->label, game->steps + 1);
    game->steps++;
    reference_play(&game->reference, action);
    bool in_halves = action.kind == ACTION_MOVE && game->steps % 2;
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        (in_halves ? play_in_halves : position_play)(&game->positions[path], action);
    compare(game);
}

uint64_t lockstep_perft(const Lockstep *game, int depth) {
    uint64_t expected = reference_perft(&game->reference, depth);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        require(game, path, position_perft(&game->positions[path], depth) == expected, "perft");
    return expected;
}
