/* The engine's delays and peak memory, as a frontend finds them through its pipes. */
#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"
#include "tools/common/uci_search.h"

#include <stdio.h>
#include <sys/resource.h>

enum { STARTS = 21, INTERRUPTIONS = 1000, LONGEST_WAIT = 20, LONG_GAME = 10000, TURNS = 30 };

typedef struct {
    UciClient client;
    Game *game;
    Error error;
} Trial;

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double milliseconds_since(int64_t start) {
    return (double)(clock_microseconds() - start) / 1000;
}

static bool print_times(const char *title, double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return printf("%s, %d tries: median %.2f ms, slowest %.2f ms\n", title, count, times[count / 2],
                  times[count - 1]) > 0;
}

static bool synchronize(Trial *trial) {
    UciClient *client = &trial->client;
    uci_send(client, "isready");
    const char *line = "";
    while (line && strcmp(line, "readyok") != 0)
        line = uci_read_line(client, uci_deadline(client), "readyok", &trial->error);
    return line != NULL;
}

/* Plays the turn that was found, and begins again when the game is over. */
static void play_on(Trial *trial) {
    const Turn *turn = &trial->client.search.turn;
    game_play(trial->game, turn->actions, turn->count, &(Refusal){0});
    if (outcome_is_over(game_outcome(trial->game)))
        game_undo(trial->game, game_step_count(trial->game));
    uci_set_game(&trial->client, trial->game);
}

/* The system reports only the highest peak of the engines that have ended, so the sizes rise. */
static bool measure_memory(Trial *trial) {
    for (int hash = 1; hash <= 64; hash *= 8) {
        uci_offer_number(&trial->client, "Hash", hash);
        for (int turn = 0; turn < TURNS; turn++, play_on(trial))
            if (!uci_search(&trial->client, &(GoLimits){.movetime = 100}, &trial->error))
                return false;
        uci_quit(&trial->client);
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
        usage.ru_maxrss /= 1024;
#endif
        printf("peak memory with Hash %d: %.1f MiB\n", hash, (double)usage.ru_maxrss / 1024);
    }
    return true;
}

static bool measure_start(Trial *trial) {
    double times[STARTS];
    for (int index = 0; index < STARTS; index++) {
        uci_quit(&trial->client);
        int64_t start = clock_microseconds();
        if (!uci_prepare(&trial->client, &trial->error))
            return false;
        times[index] = milliseconds_since(start);
    }
    return print_times("from start to readyok", times, STARTS);
}

/* Each search is left alone for a random time, and its turn is played, so the positions vary. */
static bool measure_interruptions(Trial *trial) {
    UciClient *client = &trial->client;
    double ready[INTERRUPTIONS];
    double stopped[INTERRUPTIONS];
    Random random = {1};
    for (int index = 0; index < INTERRUPTIONS; index++, play_on(trial)) {
        if (!uci_go(client, &(GoLimits){0}, &trial->error) ||
            uci_poll(client, random_below(&random, LONGEST_WAIT), &trial->error) == UCI_FAILED)
            return false;
        int64_t start = clock_microseconds();
        if (!synchronize(trial))
            return false;
        ready[index] = milliseconds_since(start);
        start = clock_microseconds();
        uci_stop(client);
        if (uci_poll(client, -1, &trial->error) == UCI_FAILED)
            return false;
        stopped[index] = milliseconds_since(start);
    }
    return print_times("from isready to readyok in a search", ready, INTERRUPTIONS) &&
           print_times("from stop to bestmove", stopped, INTERRUPTIONS);
}

/* Random play that destroys nothing, and so never ends. */
static void write_endless_game(Text *moves, const Game *game) {
    Position position = *game_first_position(game);
    Random random = {1};
    for (int played = 0; played < LONG_GAME;) {
        ActionList list;
        position_legal_actions(&position, &list);
        Action action = list.actions[random_below(&random, list.count)];
        EffectKind effect = position_effect(&position, action).kind;
        if (effect != EFFECT_MOVE && effect != EFFECT_PASS)
            continue;
        position_play(&position, action);
        text_printf(moves, " %s", notation_action(action).text);
        played++;
    }
}

static bool measure_long_position(Trial *trial) {
    SCOPED(Text) moves = {0};
    write_endless_game(&moves, trial->game);
    double times[STARTS];
    bool ok = true;
    for (int index = 0; ok && index < STARTS; index++) {
        uci_send(&trial->client, "ucinewgame");
        ok = synchronize(trial);
        int64_t start = clock_microseconds();
        uci_send(&trial->client, "position startpos moves%s", text_string(&moves));
        ok = ok && synchronize(trial);
        times[index] = milliseconds_since(start);
    }
    return ok && print_times("position with 10,000 actions", times, STARTS);
}

int main(void) {
    Trial trial = {.client = {.launch.command = BUILD_FOLDER "/marengo", .timeout = 60000},
                   .game = deployment_start_game((RuleChoice){0})};
    uci_new_game(&trial.client, (RuleChoice){0}, 0);
    uci_set_game(&trial.client, trial.game);
    bool ok = measure_memory(&trial) && measure_start(&trial) && measure_interruptions(&trial) &&
              measure_long_position(&trial);
    if (!ok)
        fprintf(stderr, "engine benchmark: %s\n", trial.error.message);
    uci_destroy(&trial.client);
    game_destroy(trial.game);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
