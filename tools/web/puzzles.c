#include "tools/web/puzzles.h"

#include "src/book/book.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "tools/common/uci_search.h"

enum { NODES = 600, LONGEST_GAME = 160, FEWEST_CUT = 3, MOST_BARREN_GAMES = 200 };

typedef enum { GRADE_EASY, GRADE_MEDIUM, GRADE_HARD, GRADES } Grade;
static const char *const GRADE_NAMES[GRADES] = {"easy", "medium", "hard"};

/* The rarest first, as a turn that reaches several gives only one puzzle. */
typedef enum { GOAL_WIN, GOAL_CUT, GOAL_CAPTURE, GOAL_KINDS } GoalKind;

typedef struct {
    GoalKind kind;
    Square target; /* to capture */
    int count;     /* to cut off */
} Goal;

typedef struct {
    int wanted, found;
    int found_of[GRADES];
    Text lines[GRADES][MOVES_PER_TURN + 1]; /* by the moves of their solutions */
} Mine;

static int count_cut(const Position *before, const Position *after) {
    Bitboard offline = position_offline(after);
    int count = 0;
    UnitInfo unit;
    FOR_EACH_SQUARE (square, &offline)
        count += position_unit_at(before, square, &unit) && unit.online &&
                 unit.side != before->turn.side;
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

/* Tries every turn that goes on from `now` with at most so many moves. On success `turn` is one. */
static bool solve(Goal goal, const Position *before, const Position *now, int moves, Turn *turn) {
    ActionList list;
    position_legal_actions(now, &list);
    for (int index = 0; index < list.count; index++) {
        if (list.actions[index].kind == ACTION_MOVE && !moves)
            continue;
        Position next = *now;
        position_play(&next, list.actions[index]);
        turn->actions[turn->count++] = list.actions[index];
        if (is_reached(goal, before, &next) || (next.turn.number == before->turn.number &&
                                                solve(goal, before, &next, moves - 1, turn)))
            return true;
        turn->count--;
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
        if (apply[kind] && is_reached(*goal, before, after) &&
            !solve(*goal, before, before, 1, &(Turn){0}))
            return true;
    }
    return false;
}

/* Whether a capture or a win rests on cutting enemies off, or on reconnecting friends. */
static bool is_indirect(Goal goal, const Position *before, const Turn *solution) {
    Position now = *before;
    for (int index = 0; goal.kind != GOAL_CUT && index < count_moves(solution); index++) {
        ActionEffect effect = position_effect(&now, solution->actions[index]);
        position_play(&now, effect.action);
        FOR_EACH_SQUARE (square, &effect.came_online)
            if (position_holds(&now, before->turn.side, square))
                return true;
        if (count_cut(before, &now))
            return true;
    }
    return false;
}

static Grade grade_of(Goal goal, const Position *before, const Turn *solution) {
    int effort = count_moves(solution) + is_indirect(goal, before, solution);
    return effort <= 2 ? GRADE_EASY : effort <= 4 ? GRADE_MEDIUM : GRADE_HARD;
}

/* False if there are enough of its grade. A few puzzles are taken as they come. */
static bool add_puzzle(Mine *mine, Goal goal, const Position *before, const Turn *played) {
    Turn solution = {0};
    if (!solve(goal, before, before, 2, &solution))
        solution = shorten(goal, before, played);
    Grade grade = grade_of(goal, before, &solution);
    if (mine->found_of[grade] >= int_max((mine->wanted + GRADES - 1) / GRADES, GRADES))
        return false;
    Text *text = &mine->lines[grade][count_moves(&solution)];
    if (goal.kind == GOAL_CUT)
        text_printf(text, "cut %d ", goal.count);
    else if (goal.kind == GOAL_CAPTURE)
        text_printf(text, "capture %s ", notation_square(goal.target).text);
    else
        text_append(text, "win - ");
    text_printf(text, "%s %s %s\n", notation_turn(&solution, ',').text, kfen_of(before).text,
                GRADE_NAMES[grade]);
    mine->found++;
    mine->found_of[grade]++;
    return true;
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
            find_goal(&before, game_position(game), turn, &goal) && !taken[goal.kind])
            taken[goal.kind] = add_puzzle(mine, goal, &before, turn);
    }
    return true;
}

bool puzzles_mine(UciClient *client, int count, Text *text, Error *error) {
    Mine mine = {.wanted = count};
    bool sound = true;
    for (int index = 0, barren = 0; sound && mine.found < count; index++) {
        Setup setup;
        book_opening(0, (uint64_t)index, &setup);
        SCOPED(Game) *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
        int found = mine.found;
        sound = mine_game(&mine, client, game, error);
        barren = mine.found > found ? 0 : barren + 1;
        if (sound && barren == MOST_BARREN_GAMES)
            sound = error_set(error, "%d games in a row gave no puzzle", barren);
    }
    text_printf(text,
                "# From `marengo-web --mine-puzzles %d`, under the standard rules: a goal for one\n"
                "# turn, its square or count, a solution, the position, and a grade.\n",
                count);
    for (Grade grade = 0; grade < GRADES; grade++) {
        for (int moves = 0; moves <= MOVES_PER_TURN; moves++) {
            Text *lines = &mine.lines[grade][moves];
            text_append_span(text, text_span(lines));
            text_destroy(lines);
        }
    }
    return sound;
}
