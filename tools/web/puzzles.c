#include "tools/web/puzzles.h"

#include "src/book/book.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"

enum { NODES = 1500, LONGEST_GAME = 160, FEWEST_CUT = 3, MOST_BARREN_GAMES = 50 };

/* The rarest first, as a turn that reaches several gives only one puzzle. */
typedef enum { GOAL_WIN, GOAL_CUT, GOAL_CAPTURE, GOAL_KINDS } GoalKind;

typedef struct {
    GoalKind kind;
    Square target; /* to capture */
    int count;     /* to cut off */
} Goal;

typedef struct {
    int wanted, found;
    Text by_length[MOVES_PER_TURN + 1];
} Mine;

static int count_cut(const Position *before, const Position *after) {
    Bitboard offline = position_offline(after);
    int count = 0;
    UnitInfo unit;
    FOR_EACH_SQUARE(square, &offline)
    count +=
        position_unit_at(before, square, &unit) && unit.online && unit.side != before->turn.side;
    return count;
}

static bool is_reached(Goal goal, const Position *before, const Position *after) {
    UnitInfo unit;
    if (outcome_is_win(after->outcome) && after->outcome.winner == before->turn.side)
        return true;
    if (goal.kind == GOAL_CAPTURE)
        return !position_unit_at(after, goal.target, &unit);
    return goal.kind == GOAL_CUT && count_cut(before, after) >= goal.count;
}

/* By any turn with at most one move. */
static bool is_easy(Goal goal, const Position *before, const Position *now) {
    ActionList list;
    position_legal_actions(now, &list);
    for (int index = 0; index < list.count; index++) {
        if (list.actions[index].kind == ACTION_MOVE && now != before)
            continue;
        Position next = *now;
        position_play(&next, list.actions[index]);
        if (is_reached(goal, before, &next) ||
            (next.turn.number == before->turn.number && is_easy(goal, before, &next)))
            return true;
    }
    return false;
}

static int count_moves(const Turn *turn) {
    return turn->count - (turn->actions[turn->count - 1].kind != ACTION_MOVE);
}

/* The fewest of the turn's actions that still reach the goal. */
static Turn shorten(Goal goal, const Position *before, const Turn *turn) {
    Turn best = *turn;
    for (unsigned subset = 1; subset < 1U << turn->count; subset++) {
        Turn part = {0};
        Position now = *before;
        bool legal = true;
        for (int index = 0; legal && index < turn->count; index++) {
            if (subset >> index & 1) {
                legal = now.turn.number == before->turn.number &&
                        !position_try(&now, turn->actions[index]);
                part.actions[part.count++] = turn->actions[index];
            }
        }
        if (legal && part.count < best.count && is_reached(goal, before, &now))
            best = part;
    }
    return best;
}

/* False if the turn reaches no goal that is hard enough. */
static bool find_goal(const Position *before, const Position *after, const Turn *turn, Goal *goal) {
    Action last = turn->actions[turn->count - 1];
    const Goal goals[] = {{GOAL_WIN, NO_SQUARE, 0},
                          {GOAL_CUT, NO_SQUARE, count_cut(before, after)},
                          {GOAL_CAPTURE, last.to, 0}};
    const bool apply[] = {true, goals[GOAL_CUT].count >= FEWEST_CUT, last.kind == ACTION_ATTACK};
    for (GoalKind kind = 0; kind < GOAL_KINDS; kind++) {
        *goal = goals[kind];
        if (apply[kind] && is_reached(*goal, before, after) && !is_easy(*goal, before, before))
            return true;
    }
    return false;
}

static void write_puzzle(Mine *mine, Goal goal, const Position *before, const Turn *played) {
    Turn solution = shorten(goal, before, played);
    Text *text = &mine->by_length[count_moves(&solution)];
    if (goal.kind == GOAL_CUT)
        text_printf(text, "cut %d ", goal.count);
    else if (goal.kind == GOAL_CAPTURE)
        text_printf(text, "capture %s ", notation_square(goal.target).text);
    else
        text_append(text, "win - ");
    notation_write_actions(text, solution.actions, (size_t)solution.count, ',');
    text_append_char(text, ' ');
    kfen_write(text, before);
    text_append_char(text, '\n');
    mine->found++;
}

/* A game gives one puzzle of each kind at most, as its positions are much alike. */
static bool mine_game(Mine *mine, UciClient *client, Game *game, Error *error) {
    bool taken[GOAL_KINDS] = {false};
    game_set_turn_limit(game, LONGEST_GAME);
    uci_new_game(client, (RuleChoice){0}, 0);
    while (mine->found < mine->wanted && !outcome_is_over(game_outcome(game))) {
        const Position before = *game_position(game);
        uci_set_game(client, game);
        if (!uci_search(client, &(GoLimits){.nodes = NODES}, error))
            return false;
        const Turn *turn = &client->search.turn;
        Refusal refusal;
        if (!game_play(game, turn->actions, (size_t)turn->count, &refusal))
            return error_set(error, "%s", refusal.reason);
        Goal goal;
        if (before.turn.must_retreat == NO_SQUARE &&
            find_goal(&before, game_position(game), turn, &goal) && !taken[goal.kind]) {
            taken[goal.kind] = true;
            write_puzzle(mine, goal, &before, turn);
        }
    }
    return true;
}

bool puzzles_mine(UciClient *client, int count, Text *text, Error *error) {
    Mine mine = {.wanted = count};
    bool sound = true;
    for (int index = 0, barren = 0; sound && mine.found < count; index++) {
        Setup setup;
        book_opening(0, (uint64_t)index, &setup);
        Game *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
        int found = mine.found;
        sound = mine_game(&mine, client, game, error);
        game_destroy(game);
        barren = mine.found > found ? 0 : barren + 1;
        if (sound && barren == MOST_BARREN_GAMES)
            sound = error_set(error, "%d games in a row gave no puzzle", barren);
    }
    text_printf(text,
                "# From `marengo-web --mine-puzzles %d`, under the standard rules: a goal for one\n"
                "# turn, its square or count, a solution, and the position.\n",
                count);
    for (int length = 0; length <= MOVES_PER_TURN; length++) {
        text_append_span(text, text_span(&mine.by_length[length]));
        text_destroy(&mine.by_length[length]);
    }
    return sound;
}
