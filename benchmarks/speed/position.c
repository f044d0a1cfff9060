/* How long the engine takes over a `position` line with many actions. */
#include "benchmarks/speed/parts.h"
#include "benchmarks/support/pipes.h"
#include "src/base/random.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"

enum { LONG_GAME = 10000, LONGER_GAME = 10 * LONG_GAME, ROUNDS = 9 };
enum { LONG_LINE, EXTENDED_LINE, LONGER_LINE, LINES };

static const int ACTIONS[LINES] = {LONG_GAME, LONG_GAME + MOVES_PER_TURN + 1, LONGER_GAME};

/* Random play that destroys nothing, and so never ends. Sets where each of the lines ends. */
static void wander(const Game *game, Text *moves, size_t ends[LINES]) {
    Position position = *game_position(game);
    const GameKernel *kernel = game_kernel(simd_best());
    Random random = {1};
    for (int line = 0, played = 0; line < LINES; ends[line++] = moves->length)
        while (played < ACTIONS[line]) {
            ActionList list;
            kernel->list_actions(&position, &list);
            Action action = list.actions[random_below(&random, list.count)];
            if (action.kind == ACTION_ATTACK ||
                position_arsenal_at(&position, side_other(position.turn.side), action.to) >= 0)
                continue;
            kernel->play(&position, action);
            text_printf(moves, " %s", notation_action(action).text);
            played++;
        }
}

static double milliseconds_for(Client *client, const Text *moves, size_t length) {
    int64_t start = clock_microseconds();
    client_send(client, "position startpos moves%.*s", (int)length, text_string(moves));
    client_synchronize(client, pipes_deadline());
    return (double)(clock_microseconds() - start) / 1000;
}

bool measure_position(const Workload workloads[WORKLOADS], Error *error) {
    Client *client = pipes_open(PIPES_ENGINE, error);
    if (!client)
        return false;
    Text moves = {0};
    size_t ends[LINES];
    wander(workloads[WORKLOAD_START].games[0], &moves, ends);
    double best[LINES];
    for (int round = 0; round < ROUNDS; round++)
        for (int line = 0; line < LINES; line++) {
            if (line != EXTENDED_LINE) {
                client_send(client, "ucinewgame");
                client_synchronize(client, pipes_deadline());
            }
            double taken = milliseconds_for(client, &moves, ends[line]);
            best[line] = round && best[line] < taken ? best[line] : taken;
        }
    bool written = !moves.failed || error_set(error, "out of memory");
    text_destroy(&moves);
    if (!pipes_close(client, error) || !written)
        return false;
    const char *from = workloads[WORKLOAD_START].name;
    const char *code = simd_name(simd_best());
    race_print((Row){"`position` with 10,000 actions", from, code, "ms", best[LONG_LINE], 0,
                     "under 20 ms"});
    race_print((Row){"With 100,000 against 10,000", from, code, "ms", best[LONGER_LINE],
                     best[LONG_LINE], "about 10"});
    race_print((Row){"Adding a turn to the 10,000 against playing them", from, code, "ms",
                     best[EXTENDED_LINE], best[LONG_LINE], NULL});
    return true;
}
