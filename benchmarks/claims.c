/* Whether announced wins hold. Games start from random scenes under the three rule sets, and from
 * the first announcement of a win in two or more, both sides have NODES a turn and no memory.
 * usage: claims [COUNT [SEED]] */
#include "search/searcher.h"
#include "src/game/board.h"
#include "src/notation/kfen.h"
#include "tests/support/scene.h"

#include <stdio.h>

enum { NODES = 20000, SCOUTING_NODES = 300, SCOUTED_TURNS = 30, USUAL_COUNT = 100 };

typedef enum { DELIVERED, LATE, LOST, UNANNOUNCED, FATES } Fate;

/* Returns the mate announced. */
static int play_turn(Searcher *searcher, Position *position, int nodes, bool moves) {
    SearchSettings settings = {
        .path = simd_best(), .threads = 1, .multi_pv = 1, .level = MAX_LEVEL};
    if (nodes == NODES)
        searcher_clear(searcher);
    SearchReport report =
        searcher_run(searcher, position, &(SearchLimits){.nodes = (uint64_t)nodes}, &settings,
                     &(SearchSignals){false, false}, (SearchListener){0});
    for (int index = 0; (moves || report.mate <= 1) && index < report.line.turns[0].count; index++)
        position_play(position, report.line.turns[0].actions[index]);
    return report.mate;
}

/* Plays quickly until a long win seems to be there. */
static bool scout(Searcher *searcher, Position *position) {
    for (int turn = 0; turn < SCOUTED_TURNS && !outcome_is_over(position->outcome); turn++)
        if (play_turn(searcher, position, SCOUTING_NODES, false) > 1)
            return true;
    return false;
}

static Fate play_out(Searcher *searcher, const Position *start, int *mate) {
    Position position = *start;
    Side side = position.turn.side;
    *mate = play_turn(searcher, &position, NODES, true);
    if (*mate <= 1)
        return UNANNOUNCED;
    int turns = 1;
    for (; turns < 2 * *mate + SCOUTED_TURNS / 3 && !outcome_is_over(position.outcome); turns++)
        play_turn(searcher, &position, NODES, true);
    bool decided = outcome_is_win(position.outcome);
    return decided && position.outcome.winner != side ? LOST
           : decided && turns < 2 * *mate             ? DELIVERED
                                                      : LATE;
}

int main(int count, char **words) {
    long wanted = count > 1 ? strtol(words[1], NULL, 10) : USUAL_COUNT;
    Random random = {count > 2 ? strtoull(words[2], NULL, 10) : 1};
    Searcher *searcher = searcher_create(1);
    int fates[FATES] = {0};
    int longer = 0;
    while (searcher && fates[DELIVERED] + fates[LATE] + fates[LOST] < wanted) {
        Preset preset = (Preset)random_below(&random, PRESETS);
        Setup setup;
        Map map;
        Position position;
        scene_setup(&random, rules_of_preset(preset), &setup);
        position_init(&position, &map, &setup, rules_of_preset(preset));
        searcher_clear(searcher);
        if (!scout(searcher, &position))
            continue;
        int mate = 0;
        Fate fate = play_out(searcher, &position, &mate);
        fates[fate]++;
        longer += mate > 2;
        if (fate != LATE && fate != LOST)
            continue;
        printf("%s: mate %d, %s, %s\n", fate == LATE ? "late" : "lost", mate,
               rules_preset_name(preset), kfen_of(&position).text);
        fflush(stdout);
    }
    printf("Of %ld announced wins, %d of them in three or more: %d on time, %d not, %d lost.\n"
           "In %d more positions only a short search announced a win in two or more.\n",
           wanted, longer, fates[DELIVERED], fates[LATE], fates[LOST], fates[UNANNOUNCED]);
    searcher_destroy(searcher);
    return fates[LOST] ? EXIT_FAILURE : EXIT_SUCCESS;
}
