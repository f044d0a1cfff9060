/* A small engine for tests, BUILD_FOLDER "/tests/fake-engine". It plays random legal turns, which
 * depend only on the position and its Seed, and misbehaves as its flags say:
 *
 *   --fault=KIND     commit this fault, a name from `faults` in faults.c ...
 *   --on=COMMAND     ... in place of answering this command (go)
 *   --at=N           ... the Nth time that it comes (1)
 *   --delay=MS       think that long for each `go`
 *   --one-action     answer with one action, and list no option BestMove
 *   --plain          know only protocol 1.0: one action, no options, no clocks, no perft
 *   --no-options     list no options and ignore `setoption`
 *   --split, --crlf  write a few bytes at a time; end lines with CRLF
 *   --stubborn       ignore `quit`, the end of input, and the signals that can be ignored
 *   --pid-file=PATH  append its process id to the file
 *   --omit=ACTION    neither count, list nor accept this action ...
 *   --lenient        ... but do accept it
 *   --perft=STYLE    plain, commas, table (a row an action), depths (only `perft N`, a row a
 *                    depth, and no `kfen`) or late (the reply follows the next `readyok`) */
#pragma once

#include "src/base/text.h"
#include "src/game/game.h"

typedef struct {
    const char *fault, *on, *at, *delay, *pid_file, *omit, *perft;
    const char *one_action, *plain, *no_options, *split, *crlf, *stubborn, *lenient; /* or NULL */
} Flags;

typedef struct {
    Flags flags;
    Game *game;
    RuleChoice rules;
    uint64_t seed;
    bool whole_turn;
    int late_depth; /* of a perft that is still owed, or 0 */
} Fake;

/* Writes one line. */
void fake_say(const Fake *fake, const char *format, ...) PRINTF_LIKE(2);

_Noreturn void fake_hang(void);

/* False if there is no such fault. Many do not return. */
bool fake_commit_fault(const Fake *fake);

bool fake_omits(const Fake *fake, Action action);
void fake_list_actions(const Fake *fake, const Position *position, ActionList *list);
void fake_perft(const Fake *fake, int depth);
