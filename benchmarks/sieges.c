/* Whether the engine breaks an army that holds its ground. The starts are those of self-play's
 * sieges that have whole armies and the standard rules. The besieged never moves, but makes
 * its best attack.
 * usage: sieges [COUNT [SEED]] */
#include "search/searcher.h"
#include "src/book/deployment.h"
#include "src/game/combat.h"
#include "tools/train/openings.h"
#include "tools/train/replay.h"

#include <stdio.h>

enum { NODES = 1000, TURN_LIMIT = 300, USUAL_COUNT = 100 };

typedef struct {
    int won, lost, turns, units;
} Tally;

static void start_siege(Random *random, Replay *replay) {
    PlayedGame game = {.kind = GAME_SIEGE};
    const Army *armies = replay->position.armies;
    do {
        opening_choose(random, &game);
        replay_start(replay, &game);
    } while (game.rules != rules_of_preset(PRESET_STANDARD) ||
             bits_count(armies[NORTH].alive) + bits_count(armies[SOUTH].alive) <
                 SIDES * ARMY_UNITS);
}

static Plan besiege(Searcher *searcher, const Position *position, Lull lull) {
    SearchSettings settings = {.path = simd_best(),
                               .threads = 1,
                               .multi_pv = 1,
                               .level = MAX_LEVEL,
                               .turn_limit = TURN_LIMIT,
                               .lull = lull};
    SearchReport report = searcher_run(searcher, position, &(SearchLimits){.nodes = NODES},
                                       &settings, &(SearchSignals){0}, (SearchListener){0});
    return plan_of_turn(report.line.turns);
}

static Plan best_attack(const Position *position) {
    Side enemy = side_other(position->turn.side);
    Plan plan = plan_empty();
    int best = 0;
    FOR_EACH_BIT (unit, position->armies[enemy].alive) {
        int margin = combat_margin(position, enemy, unit);
        plan.target = margin > best ? army_square(&position->armies[enemy], unit) : plan.target;
        best = int_max(best, margin);
    }
    return plan;
}

static void play_siege(Searcher *searcher, Random *random, Tally *tally) {
    Replay replay;
    const Position *position = &replay.position;
    start_siege(random, &replay);
    searcher_clear(searcher);
    Side besieger = position->turn.side;
    Lull lull = lull_at(position);
    for (; !outcome_is_over(position->outcome) && position->turn.number <= TURN_LIMIT;
         tally->turns++) {
        Plan plan = position->turn.side == besieger ? besiege(searcher, position, lull)
                                                    : best_attack(position);
        plan = replay_turn(&replay, plan);
        lull_add_turn(&lull, position, plan.count);
    }
    tally->won += outcome_is_win(position->outcome) && position->outcome.winner == besieger;
    tally->lost += outcome_is_win(position->outcome) && position->outcome.winner != besieger;
    tally->units += bits_count(position->armies[besieger].alive);
}

int main(int count, char **words) {
    long sieges = count > 1 ? strtol(words[1], NULL, 10) : USUAL_COUNT;
    Random random = {count > 2 ? strtoull(words[2], NULL, 10) : 1};
    Searcher *searcher = searcher_create(1);
    Tally tally = {0};
    int played = 0;
    for (; searcher && played < sieges; played++)
        play_siege(searcher, &random, &tally);
    if (played)
        printf("Of %d sieges, %d won and %d lost; on average %.0f turns, and %.1f units left.\n",
               played, tally.won, tally.lost, (double)tally.turns / played,
               (double)tally.units / played);
    searcher_destroy(searcher);
    return played && !tally.lost ? EXIT_SUCCESS : EXIT_FAILURE;
}
