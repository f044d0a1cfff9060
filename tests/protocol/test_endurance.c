/* Long conversations with one engine process. With ENDURANCE=full they are much longer. */
#include "src/base/random.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FULL_TIMEOUT_SECONDS = 3600, KIB = 1024 };

static bool is_full_length(void) {
    const char *length = getenv("ENDURANCE");
    return length && strcmp(length, "full") == 0;
}

static const char *const SEARCHES[] = {
    "go nodes 300",      "go depth 1",          "go movetime 2",
    "go infinite",       "go ponder nodes 200", "go ntime 30 stime 30",
    "go ponder depth 2", "go nodes 1",          "go ponder ntime 20 stime 20"};

/* Those that run beside a search come often, so that searches are not all cut short. */
static const char *const BESIDE[] = {"status",  "kfen",      "legalmoves",  "victory",  "network",
                                     "history", "ponderhit", "combat 3B",   "nonsense", "uci",
                                     "phase",   "retreats",  "lines north", "go depth", "offline"};

static const char *const INTERRUPTIONS[] = {"stop",
                                            "stop",
                                            "stop",
                                            "play pass",
                                            "play x3B",
                                            "undo",
                                            "redo",
                                            "surrender",
                                            "ucinewgame\nposition kfen " SKIRMISH,
                                            "position kfen " SKIRMISH,
                                            "position kfen " RETREAT_OWED,
                                            "position kfen " RAID,
                                            "position startpos moves 6I6J",
                                            "go perft 1",
                                            "setoption name MultiPV value 3",
                                            "setoption name MultiPV value 1",
                                            "setoption name Hash value 1",
                                            "setoption name Clear Hash",
                                            "setoption name Ponder value true"};

#define ANY(random, commands) ((commands)[random_below(random, COUNT(commands))])

/* Returns how many best moves came before the answer. */
static int synchronize(void) {
    process_send(engine(), "isready");
    int answers = 0;
    for (const char *line; (line = process_read_line(engine()));) {
        if (strcmp(line, "readyok") == 0)
            return answers;
        answers += starts_with(line, "bestmove ");
    }
    ck_abort_msg("the engine ended; stderr: %.3000s", process_errors(engine()));
    return answers;
}

START_TEST(each_go_gets_one_answer_whatever_races_it) {
    int commands = is_full_length() ? 100000 : 1000;
    Random random = {1};
    int searches = 0;
    int answers = 0;
    engine_ask("setoption name Threads value 2\nsetoption name Hash value 1");
    for (int sent = 0; sent < commands; sent++) {
        int roll = random_below(&random, 100);
        searches += roll < 8;
        process_send(engine(), "%s",
                     roll < 8    ? ANY(&random, SEARCHES)
                     : roll < 18 ? ANY(&random, INTERRUPTIONS)
                                 : ANY(&random, BESIDE));
        if (random_below(&random, 4) == 0)
            answers += synchronize();
        if (answers > searches)
            ck_abort_msg("an answer too many after %d commands", sent + 1);
    }
    process_send(engine(), "stop");
    answers += synchronize();
    printf("sent %d commands, with %d searches and %d answers\n", commands, searches, answers);
    ck_assert_int_eq(answers, searches);
    process_finish(engine());
    ck_assert_str_eq(process_output(engine()), "");
}

static long resident_kib(void) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%ld/statm", (long)process_id(engine()));
    FILE *file = fopen(text, "r");
    ck_assert(file && fgets(text, sizeof text, file));
    fclose(file);
    return strtol(strchr(text, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / KIB);
}

/* As a match runner plays it: with the whole history before each turn. */
static void play_game(int number, int turns) {
    static const char *const rules[] = {"standard", "pykrieg", "debord"};
    char moves[4096] = "";
    engine_ask("setoption name Rules value %s\nsetoption name Seed value %d\n"
               "setoption name TurnLimit value %d\nucinewgame",
               rules[number % COUNT(rules)], number, turns);
    for (;;) {
        process_send(engine(), "position startpos moves %s\ngo nodes 40", moves);
        const char *answer = engine_next_reply();
        if (strcmp(answer, "bestmove (none)") == 0)
            return;
        if (!starts_with(answer, "bestmove "))
            ck_abort_msg("game %d: %s", number, answer);
        size_t length = strlen(moves);
        snprintf(moves + length, sizeof moves - length, "%s", answer + strlen("bestmove"));
    }
}

START_TEST(memory_stays_flat_from_game_to_game) {
    int games = is_full_length() ? 1000 : 40;
    int turns = is_full_length() ? 40 : 4;
    long early = 0;
    engine_ask("setoption name Hash value 1\nsetoption name BestMove value turn\n"
               "setoption name Threads value 2");
    for (int game = 1; game <= games; game++) {
        play_game(game, turns);
        early = game == games / 10 ? resident_kib() : early;
    }
    long late = resident_kib();
    printf("resident: %ld KiB after %d games, %ld KiB after %d\n", early, games / 10, late, games);
    ck_assert_int_le(late, early + 256);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol endurance");
    TCase *race = engine_case(suite, "race");
    tcase_add_test(race, each_go_gets_one_answer_whatever_races_it);
    TCase *memory = engine_case(suite, "memory");
    /* Sanitizers hold freed memory back, and look for leaks themselves. */
    if (!SANITIZED)
        tcase_add_test(memory, memory_stays_flat_from_game_to_game);
    if (is_full_length()) {
        tcase_set_timeout(race, FULL_TIMEOUT_SECONDS);
        tcase_set_timeout(memory, FULL_TIMEOUT_SECONDS);
    }
    return suite;
}
